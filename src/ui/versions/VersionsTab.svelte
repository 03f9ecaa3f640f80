<script lang="ts">
  import type { DocumentSummary } from '../../browser/client-types.ts';
  import { getPage } from '../context.ts';
  import { policyOf } from '../library/standings.ts';
  import StandingTag from '../library/StandingTag.svelte';
  import { calendarDay, factLine } from '../wording.ts';
  import Changes from './Changes.svelte';
  import CorrectionForm from './CorrectionForm.svelte';

  const { summary }: { summary: DocumentSummary } = $props();
  const { engine, reader } = getPage();
  const versions = $derived(policyOf(engine.current.policies, summary.file)?.versions ?? []);
  const position = $derived(versions.findIndex(({ file }) => file === summary.file));
  const own = $derived(versions[position]);
  const others = $derived(versions.filter((version) => version !== own));
  let chosen = $state<string>();
  const other = $derived(others.find(({ file }) => file === chosen) ?? versions[position - 1] ?? others[0]);
  const isOtherEarlier = $derived(!!other && versions.indexOf(other) < position);
  let isCorrecting = $state(false);
</script>

<ul class="bare stack">
  {#each versions.toReversed() as { file, version, effectiveDate, expiryDate, standing } (file)}
    <li>
      <div class="row">
        {#if file === summary.file}
          <strong>{file} <span class="unseen">(this one)</span></strong>
        {:else}
          <button class="link" onclick={() => reader.openDocument(file, 'versions')}>{file}</button>
        {/if}
        <StandingTag {standing} />
      </div>
      <p class="faint">
        {factLine(
          version && `Version ${version}`,
          effectiveDate ? `Effective ${calendarDay(effectiveDate)}` : 'No effective date',
          expiryDate && `Until ${calendarDay(expiryDate)}`,
        )}
      </p>
    </li>
  {/each}
</ul>

{#if own}
  <details bind:open={isCorrecting}>
    <summary>Correct this file’s dates or grouping</summary>
    {#if isCorrecting}<CorrectionForm {summary} {own} {others} />{/if}
  </details>
{/if}

{#if other}
  <h3>What changed</h3>
  <label class="field">
    {isOtherEarlier ? 'Since' : 'From this file to'}
    <select bind:value={() => other.file, (file) => (chosen = file)}>
      {#each others as { file } (file)}<option value={file}>{file}</option>{/each}
    </select>
  </label>
  <Changes
    beforeFile={isOtherEarlier ? other.file : summary.file}
    afterFile={isOtherEarlier ? summary.file : other.file}
  />
{:else}
  <p class="faint">There is no other version of this policy.</p>
{/if}

<style>
  li,
  details {
    font-size: var(--small);
  }

  li .row {
    row-gap: 0;
  }

  summary {
    font-weight: 600;
  }

  h3 {
    margin-top: 0.75rem;
  }
</style>
