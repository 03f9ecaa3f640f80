<script lang="ts">
  import type { Entry } from './review-store.ts';
  import { getPage } from '../context.ts';
  import FilePicker from '../library/FilePicker.svelte';
  import Modal from '../shell/Modal.svelte';
  import { linkTo } from '../shell/route.ts';
  import { calendarDay } from '../wording.ts';
  import { deskOf } from './desk.svelte.ts';
  import ReviewPanel from './ReviewPanel.svelte';

  const page = getPage();
  const { engine, messages } = page;
  const desk = deskOf(page);
  const others = $derived(desk.entries.filter(({ id }) => id !== desk.review?.entry.id));
  let leaving = $state.raw<Entry>();

  function add(files: { file: string; content: Blob }[]): Promise<void> {
    return messages.attempt(async () => {
      for (const { file, content } of files) await desk.add(file, content);
    });
  }

  /** Dropped anywhere else in the page, a spreadsheet is a policy. */
  function drop(event: DragEvent): void {
    const [content, ...more] = event.dataTransfer?.files ?? [];
    if (!content || more.length || !/\.(?:xls[xm]?|[ct]sv)$/i.test(content.name)) return;
    event.preventDefault();
    void add([{ file: content.name, content }]);
  }

  function remove(): void {
    const entry = leaving;
    leaving = undefined;
    if (entry) void messages.attempt(() => desk.remove(entry));
  }
</script>

<svelte:window ondropcapture={drop} />

<div class="view stack loose">
  <div class="stack">
    <div class="row">
      <h1 class="grow">Questionnaires</h1>
      <FilePicker onpick={add}>Choose a questionnaire</FilePicker>
    </div>
    {#if !desk.review}
      <p>
        Choose a customer’s Excel or CSV file as it was sent. Proviso finds the clause of your policies that bears on
        each question, and gives the same file back with that evidence beside it. Whether the answer is Yes or No is
        yours to say. Nothing is uploaded.
      </p>
    {/if}
    {#if engine.current.isLibraryOpen && !engine.current.documents.length}
      <p class="note caution">There are no policies to answer from yet. Choose “Add documents” to add them.</p>
    {:else if engine.current.unread.length}
      <p class="note caution">
        Some files of the <a href={linkTo('library')}>library</a> could not be read, so a row that is not found may be covered
        there.
      </p>
    {/if}
  </div>

  {#if desk.review}
    {#key desk.review}<ReviewPanel review={desk.review} onremove={() => (leaving = desk.review?.entry)} />{/key}
  {/if}

  {#if others.length}
    <div class="stack">
      <h2>Earlier questionnaires</h2>
      <ul class="bare ruled">
        {#each others as entry (entry.id)}
          <li class="row">
            <span class="grow">
              <button class="link" onclick={() => messages.attempt(() => desk.open(entry))}>{entry.name}</button>
            </span>
            <span class="faint">{calendarDay(entry.openedAt)}</span>
            <button class="quiet" aria-haspopup="dialog" onclick={() => (leaving = entry)}>
              Remove<span class="unseen"> {entry.name}</span>
            </button>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
</div>

{#if leaving}
  <Modal title="Remove {leaving.name}?" oncancel={() => (leaving = undefined)}>
    <p>This deletes its review, and its approved rows will no longer be offered. It cannot be undone.</p>
    <div class="row">
      <button onclick={() => (leaving = undefined)}>Cancel</button>
      <button class="destructive" onclick={remove}>Remove</button>
    </div>
  </Modal>
{/if}

<style>
  .view {
    --column: 72rem;
  }

  .view > :first-child p {
    max-width: 46rem;
  }
</style>
