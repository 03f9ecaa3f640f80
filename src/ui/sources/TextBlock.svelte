<script lang="ts">
  import type { Document, Span } from '../../core/documents/types.ts';
  import { getPage } from '../context.ts';
  import PinClause from '../pins/PinClause.svelte';
  import { markWhenCut } from '../shell/cut-table.ts';
  import ClauseText from './ClauseText.svelte';
  import type { DocumentBlock } from './document-layout.ts';
  import { overlaps } from './highlights.ts';
  import type { Highlight } from './reader.svelte.ts';

  interface Props {
    block: DocumentBlock;
    document: Document;
    highlights: Highlight[];
    /** What the reader came for, which gets `data-target`. */
    target?: Span;
  }

  const MAX_INDENT = 5;
  const { block, document, highlights, target }: Props = $props();
  const { pins } = getPage();
  const highlightOf = (span: Span): Highlight | undefined => highlights.find((other) => overlaps(other, span));
  const aim = (span: Span): object => (target && overlaps(target, span) ? { 'data-target': '', tabindex: -1 } : {});
</script>

{#if block.type === 'heading'}
  <svelte:element
    this={`h${Math.min(block.level + 2, 6)}`}
    class={['heading', { top: block.level === 1 }]}
    {...aim(block)}
  >
    {block.text}
  </svelte:element>
{:else if block.type === 'table'}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a wide table must scroll by keyboard) -->
  <div class="table" {@attach markWhenCut} tabindex="0">
    <table>
      <tbody>
        {#each block.clauses as row (row)}
          {const highlight = $derived(highlightOf(row))}
          <tr class={{ marked: highlight, secondary: highlight?.isSecondary }} {...aim(row)}>
            {#each row.cells ?? [] as cell, index (index)}
              {#if row.kind === 'header' && cell}
                <th scope="col">{cell}</th>
              {:else}
                <td>
                  {#if highlight}<mark>{cell}</mark>{:else}{cell}{/if}
                </td>
              {/if}
            {/each}
            {#if pins.sought}
              <td>
                {#if row.kind !== 'header'}<PinClause {document} clause={row} question={pins.sought} />{/if}
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{:else}
  {const marker = $derived(block.clauses[0]?.marker)}
  <p class={block.type} style:--depth={Math.min(block.depth, MAX_INDENT)}>
    {#if block.type === 'item'}<span class="marker">{marker === '-' ? '•' : marker}</span>{/if}
    <span>
      {#each block.clauses as clause, index (clause)}
        {const highlight = $derived(highlightOf(clause))}
        {const source = $derived(document.text.slice(clause.start, clause.end))}
        {index ? ' ' : ''}<svelte:element
          this={highlight ? 'mark' : 'span'}
          class={{ secondary: highlight?.isSecondary }}
          {...aim(clause)}
        >
          {#if block.type === 'code'}{source}{:else}<ClauseText {source} plain={clause.plain} />{/if}
        </svelte:element>{#if pins.sought}<PinClause {document} {clause} question={pins.sought} />{/if}
      {/each}
    </span>
  </p>
{/if}

<style>
  .heading {
    margin-top: 0.5em;
    font-size: 1em;
  }

  .top {
    margin-top: 1em;
    font-size: 1.15em;
  }

  .marked {
    background: var(--marker);
  }

  .secondary {
    --marker: var(--marker-wash);
  }

  [data-target]:focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 0;
  }
</style>
