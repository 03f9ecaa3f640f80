<script lang="ts">
  import type { Thread } from '../../browser/client-types.ts';
  import { answerWithSources } from '../../core/answers/text.ts';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import Paged from '../shell/Paged.svelte';
  import { linkTo } from '../shell/route.ts';
  import { counted, matchesSearch } from '../wording.ts';
  import Tally from './Tally.svelte';
  import ThreadRow from './ThreadRow.svelte';

  const { client, conversation, messages, preferences } = getPage();
  let saved = $state.raw<Thread[]>();
  let search = $state('');
  const open = $derived(conversation.asThread());
  const isSaving = $derived(preferences.threads.value === 'saved');
  const threads = $derived(
    [...(open.turns.length ? [open] : []), ...(saved ?? []).filter(({ id }) => id !== open.id)].sort(
      (a, b) => b.updatedAt - a.updatedAt,
    ),
  );
  const textOf = ({ title, turns }: Thread): string =>
    [title, ...turns.flatMap(({ answer }) => [answer.question, answerWithSources(answer)])].join('\n');
  const found = $derived(search.trim() ? threads.filter((thread) => matchesSearch(textOf(thread), search)) : threads);
  const isStored = ({ id }: Thread): boolean => isSaving || Boolean(saved?.some((thread) => thread.id === id));

  async function refresh(): Promise<void> {
    saved = await client.listThreads();
  }

  async function rename(thread: Thread, title: string): Promise<void> {
    if (thread.id === open.id) conversation.thread.title = title;
    // With saving off, only what was stored before may be stored again.
    const stored = isSaving ? thread : saved?.find(({ id }) => id === thread.id);
    if (stored) await client.saveThread({ ...stored, title });
    await refresh();
  }

  async function remove(thread: Thread): Promise<void> {
    const wasStored = isStored(thread);
    await client.deleteThread(thread.id);
    conversation.forget(thread.id);
    await refresh();
    const undo = async (): Promise<void> => {
      if (wasStored) await client.saveThread(thread);
      else conversation.open(thread);
      await refresh();
    };
    messages.show({ text: 'Deleted the thread.', undo });
  }

  void messages.attempt(refresh);
</script>

<div class="view stack">
  <div class="row">
    <h1 class="grow">Threads</h1>
    <a class="button" href={linkTo('questions')} onclick={() => conversation.startNew()}>
      <Icon name="add" />New thread
    </a>
  </div>
  {#if !isSaving}
    <p class="note">
      New questions are not saved on this computer. <a href={linkTo('settings')}>Settings</a> can change that.
    </p>
  {/if}
  {#if threads.length}
    <Tally turns={threads.flatMap(({ turns }) => turns)} />
    <input type="search" aria-label="Search threads" placeholder="Search questions and answers" bind:value={search} />
    <p class="faint" role="status">{search.trim() ? `${found.length} of ` : ''}{counted(threads.length, 'thread')}</p>
    <Paged items={found} key={({ id }) => id}>
      {#snippet row(thread)}
        <ThreadRow
          {thread}
          onrename={(title) => messages.attempt(() => rename(thread, title))}
          ondelete={() => messages.attempt(() => remove(thread))}
        />
      {/snippet}
    </Paged>
  {:else if saved}
    <p>There are no threads yet. A thread begins with your first question.</p>
  {/if}
</div>
