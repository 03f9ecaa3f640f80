<script lang="ts">
  import type { DocumentSummary } from '../../browser/client-types.ts';
  import type { Correction, VersionSummary } from '../../core/versions/types.ts';
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import { calendarDay } from '../wording.ts';
  import { correctionOf, fieldsOf, type Fields } from './correction-fields.ts';

  const { summary, own, others }: { summary: DocumentSummary; own: VersionSummary; others: VersionSummary[] } =
    $props();
  const { client, engine, messages } = getPage();
  const correction = $derived(engine.current.corrections[summary.file]);
  let edits = $state<Partial<Fields>>({});
  const fields = $derived({ ...fieldsOf(own, correction), ...edits });
  let outcome = $state('');

  async function apply(next: Correction | null): Promise<void> {
    outcome = '';
    const undo = await client.correct(summary.file, next);
    messages.show({ text: `Changed the correction of ${summary.file}.`, undo });
    edits = {};
    outcome = next ? 'Saved, for this browser.' : 'Your correction is withdrawn.';
  }

  function save(event: Event): void {
    event.preventDefault();
    void messages.attempt(() => apply(correctionOf($state.snapshot(edits), correction)));
  }
</script>

<form class="stack" onsubmit={save}>
  {#if summary.possibleEffectiveDates.length && !own.effectiveDate}
    <p class="note caution row">
      The file’s date can be read two ways:
      {#each summary.possibleEffectiveDates as day (day)}
        <button type="button" onclick={() => (edits.effectiveDate = day)}>{calendarDay(day)}</button>
      {/each}
    </p>
  {/if}
  <div class="row">
    <label class="field grow">
      Effective from
      <input
        type="date"
        max="9999-12-31"
        bind:value={() => fields.effectiveDate, (day) => (edits.effectiveDate = day)}
      />
    </label>
    <label class="field grow">
      Last day
      <input type="date" max="9999-12-31" bind:value={() => fields.expiryDate, (day) => (edits.expiryDate = day)} />
    </label>
  </div>
  <label class="field">
    Status
    <select bind:value={() => fields.status, (status) => (edits.status = status)}>
      <option value={undefined}>As the file says</option>
      <option value={null}>Approved</option>
      <option value="draft">Draft</option>
      <option value="expired">Expired</option>
    </select>
  </label>
  <label class="field">
    A version of
    <select bind:value={() => fields.versionOf, (file) => (edits.versionOf = file)}>
      <option value={undefined}>Whatever its ID, title and text suggest</option>
      <option value={null}>Nothing: it is a policy of its own</option>
      {#each engine.current.documents.filter(({ file }) => file !== summary.file) as { file } (file)}
        <option value={file}>{file}</option>
      {/each}
    </select>
  </label>
  {#if others.length}
    <fieldset>
      <legend>Where dates do not decide, it comes after</legend>
      {#each others as { file } (file)}
        {const rest = $derived(fields.supersedes.filter((other) => other !== file))}
        <label class="choice">
          <input
            type="checkbox"
            bind:checked={
              () => fields.supersedes.includes(file), (isOn) => (edits.supersedes = isOn ? [...rest, file] : rest)
            }
          />
          <span class="grow">{file}</span>
        </label>
      {/each}
    </fieldset>
  {/if}
  <div class="row">
    <button class="primary">Save</button>
    {#if correction}<button type="button" onclick={() => messages.attempt(() => apply(null))} {@attach keepFocusInView}>
        Withdraw my correction
      </button>{/if}
    <p class="faint" role="status">{outcome}</p>
  </div>
</form>

<style>
  form {
    margin-top: 0.5rem;
  }

  legend {
    margin-bottom: 0.2rem;
    font-weight: 400;
  }
</style>
