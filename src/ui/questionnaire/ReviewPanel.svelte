<script lang="ts">
  import { describeFailure } from '../../core/errors.ts';
  import { stateOf, STATES } from '../../core/questionnaires/findings.ts';
  import { columnLetters } from '../../core/questionnaires/sheets.ts';
  import { getPage } from '../context.ts';
  import { download } from '../shell/download.ts';
  import { counted, factLine } from '../wording.ts';
  import ColumnsForm from './ColumnsForm.svelte';
  import type { Review } from './review.svelte.ts';
  import ReviewTable from './ReviewTable.svelte';

  const { review, onremove }: { review: Review; onremove: () => void } = $props();
  const { messages } = getPage();
  const { rows, hiddenCount } = $derived(review.questions);
  const done = $derived(rows.flatMap(({ key }) => review.reviews.get(key) ?? []));
  const approvedCount = $derived(done.filter(({ isApproved }) => isApproved).length);
  const tally = $derived(
    STATES.map((state) => `${done.filter(({ finding }) => stateOf(finding) === state).length} ${state}`),
  );
  const columns = $derived(
    review.questionnaire.sheets.map(({ name }, at) => {
      const choice = review.entry.choices[at];
      return `${name && `${name}: `}${choice ? `column ${columnLetters(choice)}` : 'left as it is'}`;
    }),
  );

  function switchSearch(): Promise<void> {
    if (review.progress) return review.stop();
    return done.length < rows.length ? review.search() : review.searchAgain();
  }

  async function save(): Promise<void> {
    const file = await review.filled();
    download(file.name, file);
    const left = rows.length - approvedCount;
    messages.show({ text: `Downloaded ${file.name}${left ? `, with ${counted(left, 'row')} not yet approved` : ''}.` });
  }
</script>

<section class="stack" aria-label="Review" data-searching={review.progress !== undefined}>
  <div class="row">
    <h2 class="grow">{review.entry.name}</h2>
    <button class="quiet" aria-haspopup="dialog" onclick={onremove}>Remove</button>
    {#if rows.length && !review.needsColumns}
      <button onclick={() => messages.attempt(switchSearch)}>
        {review.progress ? 'Stop' : done.length < rows.length ? 'Resume' : 'Search again'}
      </button>
      <button class="primary" disabled={!done.length} onclick={() => messages.attempt(save)}>Download</button>
    {/if}
  </div>

  {#if review.needsColumns || !rows.length}
    <p>{review.needsColumns ? '' : 'No questions were found there. '}Which column holds the questions?</p>
    <ColumnsForm {review} />
  {:else}
    <p class="row faint">
      {#if review.progress}
        <progress aria-label="Rows searched" value={review.progress.done} max={review.progress.total}></progress>
      {/if}
      <span>{factLine(`${done.length} of ${counted(rows.length, 'row')}`, ...tally, `${approvedCount} approved`)}</span>
    </p>
    {#if review.failure}<p class="note danger" role="alert">{describeFailure(review.failure)}</p>{/if}
    <details>
      <summary class="faint">Where the questions are ({factLine(...columns)})</summary>
      <ColumnsForm {review} />
    </details>
  {/if}
  {#if hiddenCount}
    <p class="note caution">
      The file hides {counted(hiddenCount, 'question')}. To have hidden rows filled, show them and choose the file
      again.
    </p>
  {/if}
  {#if rows.length && !review.needsColumns}<ReviewTable {review} />{/if}
</section>
