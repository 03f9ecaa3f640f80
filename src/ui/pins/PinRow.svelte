<script lang="ts">
  import { spotsOf } from '../../core/pins/locate.ts';
  import { isSamePlace, withPins, type Pin } from '../../core/pins/pin.ts';
  import { getPage } from '../context.ts';
  import { policyOf } from '../library/standings.ts';
  import { breadcrumb } from '../wording.ts';

  const { pin }: { pin: Pin } = $props();
  const { client, engine, messages, pins } = getPage();
  const inForce = $derived(
    policyOf(engine.current.policies, pin.file)?.versions.filter(
      ({ standing }) => standing === 'in-force' || standing === 'unordered',
    ) ?? [],
  );

  async function holds(versions: { file: string }[]): Promise<boolean> {
    const documents = await Promise.all(versions.map(({ file }) => client.getDocument(file)));
    return documents.some((document) => {
      const [spot, another] = document ? spotsOf(pin, document) : [];
      return spot?.isWhole && !another;
    });
  }

  async function remove(): Promise<void> {
    const removed = pin;
    pins.own.change((all) => all.filter((other) => !isSamePlace(other, removed)));
    const undo = async (): Promise<void> => pins.own.change((all) => withPins(all, [removed]));
    messages.show({ text: 'Removed the pin.', undo, isRemoval: true });
  }

  async function reword(lines: string): Promise<void> {
    const questions = lines.split('\n').flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : []));
    if (!questions.length) return remove();
    const emptied = (all: Pin[]): Pin[] =>
      all.map((other) => (isSamePlace(other, pin) ? { ...other, questions: [] } : other));
    pins.own.change((all) => withPins(emptied(all), [{ ...pin, questions }]));
  }
</script>

<li class="stack tight">
  <blockquote>{pin.quote}</blockquote>
  <p class="faint">{breadcrumb(pin.file, pin.section ?? '')}</p>
  {#if engine.current.isLibraryOpen}
    {#await holds(inForce) then isHeld}
      {#if !isHeld}
        <p class="note caution">
          This clause has changed or gone, so the pin is not used. Remove it, or pin the new clause.
        </p>
      {/if}
    {/await}
  {/if}
  <label class="field">
    Questions, one on each line
    <textarea
      rows={pin.questions.length + 1}
      value={pin.questions.join('\n')}
      onchange={({ currentTarget }) => messages.attempt(() => reword(currentTarget.value))}></textarea>
  </label>
  <p><button class="quiet" onclick={() => messages.attempt(remove)}>Remove the pin</button></p>
</li>

<style>
  li {
    padding-block: 0.875rem;
  }

  blockquote {
    margin: 0;
    font: 1.0625rem/1.5 var(--serif);
  }
</style>
