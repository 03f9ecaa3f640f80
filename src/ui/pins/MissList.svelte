<!-- @component The misses that staff reported, for the publisher to work through. -->
<script lang="ts">
  import { ProvisoError } from '../../core/errors.ts';
  import { missesIn } from '../../core/pins/misses.ts';
  import { getPage } from '../context.ts';
  import FilePicker from '../library/FilePicker.svelte';
  import CopyButton from '../shell/CopyButton.svelte';
  import { linkTo } from '../shell/route.ts';
  import { counted } from '../wording.ts';
  import type { ListedMiss } from './pins.svelte.ts';
  import { messagesIn } from './read-messages.ts';

  const TAGS = { unanswered: 'Not answered', wrong: 'Answered wrongly', pinned: 'Pinned', gap: 'Gap in the policies' };
  const { conversation, messages, pins } = getPage();
  const misses = $derived(
    pins.misses.items.toSorted((a, b) => Number(b.outcome === 'open') - Number(a.outcome === 'open')),
  );
  const gaps = $derived(misses.filter(({ outcome }) => outcome === 'gap'));
  let pasted = $state('');

  function list(text: string): void {
    const found = missesIn(text);
    if (!found.length) {
      const remedy = 'Paste whole messages that “Ask…” or “This is wrong” wrote, or give them as .eml or .txt files.';
      throw new ProvisoError('unreadable', 'No reported question was found.', remedy);
    }
    const added = pins.list(found);
    const known = found.length > added ? ` ${found.length - added} had been reported before.` : '';
    messages.show({ text: `Listed ${counted(added, 'question')}.${known}` });
  }

  async function listPasted(): Promise<void> {
    list(pasted);
    pasted = '';
  }

  async function listFiles(files: { file: string; content: Blob }[]): Promise<void> {
    const texts = await Promise.all(files.map(({ file, content }) => messagesIn(new File([content], file))));
    list(texts.join('\n\n'));
    const empty = files.filter((_, at) => !missesIn(texts[at] ?? '').length).map(({ file }) => file);
    if (empty.length)
      messages.show({
        text: `The others are listed, but no reported question was found in ${empty.join(', ')}.`,
        isFailure: true,
      });
  }

  function seek({ question }: ListedMiss): void {
    conversation.startNew();
    pins.sought = question;
    location.hash = linkTo('questions');
    void conversation.ask(question);
  }

  async function remove(miss: ListedMiss): Promise<void> {
    const without = (all: ListedMiss[]): ListedMiss[] => all.filter(({ question }) => question !== miss.question);
    pins.misses.change(without);
    const undo = async (): Promise<void> => pins.misses.change((all) => [...without(all), miss]);
    messages.show({ text: 'Removed the question.', undo, isRemoval: true });
  }
</script>

<section class="stack">
  <h2>Reported questions</h2>
  <label class="field">
    Paste the messages that staff sent with “Ask…” or “This is wrong”
    <textarea rows="3" bind:value={pasted}></textarea>
  </label>
  <div class="row">
    <button disabled={!pasted.trim()} onclick={() => messages.attempt(listPasted)}>List them</button>
    <FilePicker onpick={(files) => messages.attempt(() => listFiles(files))}>Open saved messages</FilePicker>
    {#if gaps.length}
      <CopyButton
        label="Copy {counted(gaps.length, 'gap')}"
        text={() => gaps.map(({ question }) => `- ${question}`).join('\n')}
      />
    {/if}
  </div>
  {#if misses.length}
    <ul class="bare ruled">
      {#each misses as miss (miss.question)}
        {const { kind, question, shown, outcome } = $derived(miss)}
        <li class="stack tight">
          <p>
            <strong>{question}</strong>
            <span class={['tag', outcome === 'open' ? 'caution' : 'good']}>
              {TAGS[outcome === 'open' ? kind : outcome]}
            </span>
          </p>
          {#if shown && outcome === 'open'}<p class="faint">Shown: {shown}</p>{/if}
          <div class="row">
            <button onclick={() => seek(miss)}>Find the clause</button>
            <button
              class="quiet"
              aria-pressed={outcome === 'gap'}
              onclick={() => messages.attempt(async () => pins.settle(question, outcome === 'gap' ? 'open' : 'gap'))}
            >
              It is a gap
            </button>
            <button class="quiet" onclick={() => messages.attempt(() => remove(miss))}>Remove</button>
          </div>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  li {
    padding-block: 0.875rem;
  }
</style>
