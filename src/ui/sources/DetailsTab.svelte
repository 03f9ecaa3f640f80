<!-- @component What was read from a file, what could not be, and how it was split. -->
<script lang="ts">
  import type { DocumentSummary } from '../../browser/client-types.ts';
  import type { Chunk, Document } from '../../core/documents/types.ts';
  import { ProvisoError } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import { isRemovable, removeWithUndo } from '../library/removal.ts';
  import { download } from '../shell/download.ts';
  import Paged from '../shell/Paged.svelte';
  import { breadcrumb, calendarDay, counted } from '../wording.ts';

  const { document, summary }: { document: Document; summary: DocumentSummary } = $props();
  const page = getPage();
  const { client, messages, reader } = page;
  const { file, clauses, chunks, sections, warnings } = $derived(document);
  const facts = $derived(
    Object.entries({
      File: file,
      'Added by': summary.provenance === 'user' ? 'You' : 'The publisher',
      ID: document.documentId,
      Category: document.category,
      Owner: document.owner,
      'Next review': document.reviewDate && calendarDay(document.reviewDate),
      Pages: document.pageStarts.length,
    }).filter(([, value]) => value),
  );
  const plainOf = (indexes: number[]): string => indexes.map((index) => clauses[index]?.plain).join(' ');

  function show({ from, to }: Chunk): void {
    const highlights = clauses.slice(from, to).map(({ start, end }) => ({ start, end }));
    reader.open({ file, highlights, tab: 'text' });
  }

  async function downloadOriginal(): Promise<void> {
    const name = file.slice(file.lastIndexOf('/') + 1);
    if (document.isTranscript) return download(`${name}.md`, new Blob([document.text]));
    const original = await client.getOriginal(file);
    if (!original) throw new ProvisoError('storage', 'The original is not stored here.', 'Add the file again.');
    download(name, original);
  }

  function remove(): void {
    const removed = [summary];
    reader.close();
    void removeWithUndo(page, removed);
  }
</script>

{#each warnings as warning, index (index)}<p class="note caution">{warning}</p>{/each}
<dl class="facts">
  {#each facts as [name, value] (name)}<dt>{name}</dt>
    <dd>{value}</dd>{/each}
</dl>
<div class="row">
  <button onclick={() => messages.attempt(downloadOriginal)}>
    Download the {document.isTranscript ? 'text' : 'original'}
  </button>
  {#if isRemovable(summary)}<button class="destructive" onclick={remove}>Remove this file</button>{/if}
</div>

<h3>How it was split</h3>
<p class="faint">
  {counted(clauses.length, 'clause')} in {counted(chunks.length, 'passage')}. The search finds passages, and an answer
  quotes clauses.
</p>
<Paged items={[...chunks.entries()]} key={([index]) => index}>
  {#snippet row([index, chunk])}
    <li class="stack tight">
      <p>
        <button class="link" onclick={() => show(chunk)}>
          Passage {index + 1}: {breadcrumb(...(sections[chunk.section]?.headings ?? [])) || document.title}
        </button>
      </p>
      {#if chunk.context.length}<p class="faint">Carried over: {plainOf(chunk.context)}</p>{/if}
      <p class="text">
        {clauses
          .slice(chunk.from, chunk.to)
          .map(({ plain }) => plain)
          .join(' ')}
      </p>
    </li>
  {/snippet}
</Paged>

<style>
  h3 {
    margin-top: 1rem;
  }

  li {
    font-size: var(--small);
  }

  .text {
    font-family: var(--serif);
  }
</style>
