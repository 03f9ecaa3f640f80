<!-- @component The rows of a questionnaire. One at a time is open, and the arrow keys go through them. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Excerpt } from '../../core/answers/types.ts';
  import type { Row } from '../../core/questionnaires/questionnaire.ts';
  import { figureNotes } from '../../core/questionnaires/filled-file.ts';
  import { stateOf, type Finding } from '../../core/questionnaires/findings.ts';
  import { getPage } from '../context.ts';
  import { bookmarkOf } from '../sources/reader.svelte.ts';
  import type { Review } from './review.svelte.ts';
  import RowEditor from './RowEditor.svelte';
  import StateTag from './StateTag.svelte';

  const { review }: { review: Review } = $props();
  const { messages, reader } = getPage();
  const { rows } = $derived(review.questions);
  let openKey = $state<string>();
  let table: HTMLElement;
  const tabStop = $derived(rows.find(({ key }) => key === openKey) ?? rows[0]);

  const firstExcerpt = (finding?: Finding): Excerpt | undefined =>
    finding?.parts.flatMap(({ excerpts }) => excerpts)[0];

  function gistOf(finding: Finding): string {
    const lines = firstExcerpt(finding)?.lines ?? [];
    return lines.map(({ plain }) => plain).join(' ');
  }

  async function goTo(row?: Row): Promise<void> {
    if (!row) return;
    openKey = row.key;
    await tick();
    const button = table.querySelector<HTMLElement>('[data-question][aria-expanded="true"]');
    button?.focus({ preventScroll: true });
    button?.closest('tbody')?.scrollIntoView({ block: 'nearest' });
  }

  function approveAndGoOn(row: Row): void {
    if (!review.reviews.has(row.key)) return;
    review.approve(row, true);
    messages.announce('Approved.');
    void goTo(rows[rows.indexOf(row) + 1] ?? row);
  }

  function onkeydown(event: KeyboardEvent, row: Row, at: number): void {
    const excerpt = firstExcerpt(review.reviews.get(row.key)?.finding);
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => goTo(rows[at + 1]),
      ArrowUp: () => goTo(rows[at - 1]),
      Home: () => goTo(rows[0]),
      End: () => goTo(rows.at(-1)),
      // A key that is held down must not approve rows that nobody has read.
      a: () => event.repeat || (row.key === openKey ? approveAndGoOn(row) : goTo(row)),
      s: () => excerpt && reader.open(bookmarkOf(excerpt)),
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
</script>

<p class="faint keys">
  On a question, <kbd>↑</kbd> and <kbd>↓</kbd> move, <kbd>S</kbd> opens the source, and <kbd>A</kbd> approves and goes on.
</p>
<table bind:this={table}>
  <thead>
    <tr>
      <th scope="col">Question</th><th scope="col" class="gist">Clause</th><th scope="col" class="state">State</th>
    </tr>
  </thead>
  {#each rows as row, at (row.key)}
    {const filling = $derived(review.reviews.get(row.key))}
    {const isOpen = $derived(row.key === openKey)}
    {const sheet = $derived(rows[at - 1]?.sheet !== row.sheet && review.questionnaire.sheets[row.sheet]?.name)}
    <tbody class={{ open: isOpen }} data-state={filling ? stateOf(filling.finding) : 'waiting'}>
      <tr>
        <td>
          <span class="faint place">{sheet ? `${sheet} · ` : ''}{row.id || `Row ${row.row}`}</span>
          <button
            class="link"
            data-question
            aria-expanded={isOpen}
            tabindex={row === tabStop ? 0 : -1}
            onclick={() => (isOpen ? (openKey = undefined) : goTo(row))}
            onkeydown={(event) => onkeydown(event, row, at)}
          >
            {row.text}
          </button>
        </td>
        <td class="gist">
          {#if filling && !isOpen}
            <p class="clause">{gistOf(filling.finding)}</p>
            {#each filling.finding.parts.flatMap(figureNotes) as note, index (index)}<p class="faint">{note}</p>{/each}
          {/if}
        </td>
        <td>
          <div class="row">
            {#if filling}<StateTag state={stateOf(filling.finding)} />{:else}<span class="faint">waiting</span>{/if}
            {#if filling?.isApproved}
              <span class="tag good">✓ approved</span>
            {:else if filling?.offer}
              <span class={['tag', { caution: filling.offer.hasChanged }]}>
                {filling.offer.hasChanged ? 'clause changed' : 'approved before'}
              </span>
            {/if}
          </div>
        </td>
      </tr>
      {#if isOpen && filling}
        <tr><td colspan="3"><RowEditor {review} {row} {filling} onapprove={() => approveAndGoOn(row)} /></td></tr>
      {/if}
    </tbody>
  {/each}
</table>

<style>
  table {
    width: 100%;
    table-layout: fixed;
  }

  .state {
    width: 9rem;
  }

  .place {
    display: block;
  }

  button.link {
    color: inherit;
  }

  .clause {
    display: -webkit-box;
    overflow: hidden;
    font-family: var(--serif);
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .open {
    background: var(--sheet);
  }

  .open button.link {
    font-weight: 600;
  }

  .open tr:first-child:not(:last-child) td {
    border-bottom: 0;
  }

  .tag {
    white-space: nowrap;
  }

  @media (width < 42rem) {
    /* Kept as an empty column, since the open row spans all three. */
    .gist {
      width: 0;
      padding: 0;
      font-size: 0;
    }

    .gist p {
      display: none;
    }

    .state {
      width: 7.75rem;
    }

    td,
    .state,
    th:first-child {
      padding-inline: 0.375rem;
    }
  }

  @media (pointer: coarse) {
    .keys {
      display: none;
    }
  }
</style>
