<!-- @component A page of the original PDF, with the cited clause marked on it and spelt out above it. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { pageAt } from '../../../core/documents/pages.ts';
  import { recognitionNote } from '../../../core/documents/recognition.ts';
  import type { Clause, Document } from '../../../core/documents/types.ts';
  import { getPage } from '../../context.ts';
  import { overlaps, principalOf } from '../highlights.ts';
  import type { Highlight } from '../reader.svelte.ts';
  import type { Sought } from './find-on-page.ts';
  import { openPdf } from './pdf-file.ts';

  const { document, highlights }: { document: Document; highlights: Highlight[] } = $props();
  const { client } = getPage();
  const pdf = client.getOriginal(untrack(() => document.file)).then(async (original) => {
    return openPdf(new Uint8Array((await original?.arrayBuffer()) ?? []));
  });
  onDestroy(
    () =>
      void pdf.then(
        (file) => file.close(),
        () => {},
      ),
  );

  let pager: HTMLElement | undefined;
  const target = $derived(principalOf(highlights));
  const cited = $derived(document.clauses.filter((clause) => target && overlaps(clause, target)));
  const note = $derived(recognitionNote(document, cited));
  const pageCount = $derived(document.pageStarts.length);
  let pageNumber = $derived((target && pageAt(document, target.start)) ?? 1);
  const drawing = $derived.by(() => {
    const [number, sought] = [pageNumber, soughtOn(pageNumber)];
    const words = document.recognisedPages?.find(({ page }) => page === number)?.words;
    // Twice the width leaves room to zoom. Much more, and scaling down breaks thin strokes.
    const pixelWidth = (): number => (pager?.clientWidth || 600) * Math.max(2, devicePixelRatio);
    return pdf.then((file) => file.draw(number, sought, pixelWidth(), words));
  });

  const textOf = ({ cells, plain }: Clause): string => cells?.join(' | ') ?? plain;

  function soughtOn(number: number): Sought[] {
    const { pageStarts, text } = document;
    const page = { start: pageStarts[number - 1] ?? 0, end: pageStarts[number] ?? text.length };
    return cited
      .filter((clause) => overlaps(clause, page))
      .map((clause) => ({ text: textOf(clause), position: (clause.start - page.start) / (page.end - page.start) }));
  }

  function turnTo(number: number): void {
    pageNumber = Math.min(Math.max(1, Math.round(number) || 1), pageCount);
  }
</script>

{#key cited}
  {#if cited.length}
    <p class="clause">
      <mark tabindex="-1" {@attach (mark) => mark.focus({ preventScroll: true })}>{cited.map(textOf).join(' ')}</mark>
    </p>
  {/if}
{/key}
{#if note}<p class="note">{note}</p>{/if}
<div class="row faint" bind:this={pager}>
  <button class="quiet" onclick={() => turnTo(pageNumber - 1)}>Previous</button>
  <label>
    Page
    <input
      type="number"
      min="1"
      max={pageCount}
      value={pageNumber}
      onchange={({ currentTarget }) => turnTo(currentTarget.valueAsNumber)}
    />
    of {pageCount}
  </label>
  <button class="quiet" onclick={() => turnTo(pageNumber + 1)}>Next</button>
</div>
{#if document.unreadPages.includes(pageNumber)}
  <p class="note caution">The words on this page could not be read, so no answer comes from it.</p>
{/if}

{#await drawing}
  <p class="faint">Drawing the page…</p>
{:then { canvas, boxes }}
  {#key canvas}
    <div class="page" role="img" aria-label="Page {pageNumber} of the PDF. Its words are under Text.">
      <div {@attach (holder) => holder.replaceChildren(canvas)}></div>
      {#each boxes as { left, top, width, height }, index (index)}
        <span
          class="box"
          style:left="{left * 100}%"
          style:top="{top * 100}%"
          style:width="{width * 100}%"
          style:height="{height * 100}%"
          {@attach (box) => void (index || box.scrollIntoView({ block: 'nearest' }))}
        ></span>
      {/each}
    </div>
  {/key}
{:catch}
  <p class="note danger">This page could not be drawn. Its words are under Text, and the file itself under Details.</p>
{/await}

<style>
  .clause {
    font: 1.0625rem/1.55 var(--serif);
  }

  .row {
    justify-content: space-between;
    padding-block: 0.25rem;
    background: var(--sheet);
  }

  @media (height >= 32rem) {
    .row {
      position: sticky;
      z-index: 1;
      top: -0.875rem;
    }
  }

  input {
    width: 4.5rem;
    min-height: 2rem;
  }

  .page {
    position: relative;
    border: 1px solid var(--rule);
    forced-color-adjust: none;
  }

  .page :global(canvas) {
    display: block;
    width: 100%;
  }

  /* The page is white in either theme. */
  .box {
    position: absolute;
    background: #fbe17a;
    mix-blend-mode: multiply;
    scroll-margin-block: 6rem;
  }
</style>
