<script lang="ts">
  import { excerptText } from '../../core/answers/text.ts';
  import type { Excerpt } from '../../core/answers/types.ts';
  import { figureNotes } from '../../core/questionnaires/filled-file.ts';
  import type { Row } from '../../core/questionnaires/questionnaire.ts';
  import Citation from '../answer/Citation.svelte';
  import { calendarDay } from '../wording.ts';
  import ClausePicker from './ClausePicker.svelte';
  import type { RowReview } from './review-store.ts';
  import type { Review } from './review.svelte.ts';
  import StateTag from './StateTag.svelte';

  interface Props {
    review: Review;
    row: Row;
    filling: RowReview;
    onapprove: () => void;
  }

  const { review, row, filling, onapprove }: Props = $props();
  const { finding, offer, words = '', isApproved } = $derived(filling);
  /** The part that another clause is being chosen for. */
  let choosing = $state<number>();
  let editor: HTMLElement;

  function toggle(at: number): void {
    choosing = choosing === at ? undefined : at;
  }

  /** The button that was pressed goes, so the focus moves to one that stays. */
  function choose(at: number, excerpts: Excerpt[]): void {
    review.choose(row, at, excerpts);
    choosing = undefined;
    editor.querySelectorAll<HTMLElement>('[data-choose]')[at]?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    onapprove();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (the shortcut works from every control inside) -->
<div class="editor stack" bind:this={editor} {onkeydown}>
  {#if offer && !isApproved}
    <div class={['note stack tight', { caution: offer.hasChanged }]}>
      <p>On {calendarDay(offer.approvedAt)} you approved an answer to “{offer.question}”</p>
      {#if offer.hasChanged}
        <p>Its clause has changed since. It read:</p>
        {#each offer.excerpts as excerpt, index (index)}<blockquote>{excerptText(excerpt)}</blockquote>{/each}
      {/if}
      {#if offer.words}
        <p>Your words were: {offer.words}</p>
        <p><button onclick={() => review.write(row, offer.words)}>Use these words</button></p>
      {/if}
    </div>
  {/if}

  {#each finding.parts as part, at (at)}
    {#if finding.parts.length > 1}<h3>{part.question} <StateTag state={part.state} /></h3>{/if}
    {#each part.excerpts as excerpt, index (index)}
      <Citation {excerpt} question={part.question} />
    {:else}
      <p class="faint">No clause.</p>
    {/each}
    {#each figureNotes(part) as note, index (index)}<p class="note">{note}</p>{/each}
    <div class="row">
      <button data-choose aria-expanded={choosing === at} onclick={() => toggle(at)}>Choose a clause</button>
      {#if part.excerpts.length}<button class="quiet" onclick={() => choose(at, [])}>Use no clause</button>{/if}
    </div>
    {#if choosing === at}
      <ClausePicker
        candidates={part.excerpts.length > 1 ? [...part.excerpts, ...finding.candidates] : finding.candidates}
        taken={part.excerpts}
        onchoose={(excerpts) => choose(at, excerpts)}
      />
    {/if}
  {/each}
  {#each finding.notes as note, index (index)}<p class="note caution">{note}</p>{/each}

  <label class="field">
    Your own words
    <textarea rows="2" value={words} oninput={({ currentTarget }) => review.write(row, currentTarget.value)}></textarea>
  </label>
  <p>
    <button class={{ primary: !isApproved }} onclick={() => (isApproved ? review.approve(row, false) : onapprove())}>
      {isApproved ? 'Withdraw approval' : 'Approve'}
    </button>
  </p>
</div>

<style>
  .editor {
    max-width: 46rem;
    padding-bottom: 0.5rem;
  }

  blockquote {
    font-family: var(--serif);
    white-space: pre-wrap;
  }

  textarea {
    padding: 0.4rem 0.625rem;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: var(--paper);
    font-size: 1rem;
    resize: vertical;
  }
</style>
