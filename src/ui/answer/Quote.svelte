<script lang="ts">
  import type { Line } from '../../core/answers/types.ts';
  import { markWhenCut } from '../shell/cut-table.ts';
  import { blocksOf } from './excerpt-layout.ts';
  import { stressFigures } from './key-figures.ts';

  interface Props {
    lines: Line[];
    /** What these lines answer. Without it nothing is marked, since nothing is claimed. */
    question?: string;
    /** One of several cases, none of which may look less of an answer than another. */
    isCase: boolean;
  }

  const { lines, question, isCase }: Props = $props();
  const MAX_INDENT = 4;
  const markedRole = $derived(isCase && !lines.some(({ role }) => role === 'answer') ? 'support' : 'answer');
  const answers = (line: Line): boolean => question !== undefined && line.role === markedRole;
</script>

{#snippet stressed(text: string)}
  {#each stressFigures(text, question ?? '') as piece, index (index)}
    {#if piece.isKey}<strong>{piece.text}</strong>{:else}{piece.text}{/if}
  {/each}
{/snippet}

<blockquote class="stack">
  {#each blocksOf(lines) as block (block)}
    {const { cells, kind, depth, marker } = $derived(block.first)}
    {#if cells}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a wide table must scroll by keyboard) -->
      <div class="table" {@attach markWhenCut} tabindex={cells.length > 2 ? 0 : undefined}>
        <table>
          <tbody>
            {#each block.lines as line (line)}
              <tr class={{ answer: answers(line) }}>
                {#each line.cells ?? [] as cell, index (index)}
                  {#if line.kind === 'header' && cell}
                    <th scope="col">{cell}</th>
                  {:else if answers(line) && index > 0}
                    <td>{@render stressed(cell)}</td>
                  {:else}
                    <td>{cell}</td>
                  {/if}
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {:else}
      <p class={kind} style:--depth={kind === 'item' ? Math.min(depth, MAX_INDENT) : undefined}>
        {#if kind === 'item'}<span class="marker">{!marker || marker === '-' ? '•' : marker}</span>{/if}
        <span>
          {#each block.lines as line, index (line)}
            {index ? ' ' : ''}{#if answers(line)}<span class="answer">
                {@render stressed(line.plain)}
              </span>{:else}{line.plain}{/if}
          {/each}
        </span>
      </p>
    {/if}
  {/each}
</blockquote>

<style>
  blockquote {
    gap: 0.5em;
    font-family: var(--serif);
    line-height: 1.5;
  }

  .heading {
    font-weight: 700;
  }

  /* Keeps a figure on one line with its unit, wherever it fits. */
  strong {
    display: inline-block;
  }

  table {
    min-width: min(100%, 18rem);
  }

  .answer {
    background: var(--marker);
    box-decoration-break: clone;
    print-color-adjust: exact;
  }

  @media (forced-colors: active) {
    .answer {
      text-decoration: underline;
    }
  }
</style>
