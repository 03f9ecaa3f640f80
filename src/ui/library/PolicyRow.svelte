<script lang="ts">
  import { getPage } from '../context.ts';
  import Facts from '../shell/Facts.svelte';
  import { onSingleClick } from '../shell/single-click.ts';
  import { calendarDay, counted } from '../wording.ts';
  import { overruling, type ListedPolicy } from './listing.ts';
  import { isRemovable, removeWithUndo } from './removal.ts';
  import StandingTag from './StandingTag.svelte';

  const { policy, isChosen, ontoggle }: { policy: ListedPolicy; isChosen: boolean; ontoggle: () => void } = $props();
  const page = getPage();
  const { reader } = page;
  const { lead, documents } = $derived(policy);
  const warned = $derived([lead, ...documents].find(({ warnings }) => warnings.length));
</script>

<li>
  <label><input type="checkbox" aria-label="Choose {lead.title}" checked={isChosen} onchange={ontoggle} /></label>
  <div class="grow">
    <div class="row">
      <button class="link title" onclick={() => reader.openDocument(lead.file)}>{lead.title}</button>
      {#if lead.standing !== 'in-force'}<StandingTag standing={lead.standing} />{/if}
      {#if documents.length > 1}
        <button class="tag" onclick={() => reader.openDocument(lead.file, 'versions')}>
          {documents.length} versions<span class="unseen"> of {lead.title}</span>
        </button>
      {/if}
      {#if overruling(policy).length}<span class="tag caution">Yours, in place of the published one</span>{/if}
      {#if warned}
        <button class="tag caution" onclick={() => reader.openDocument(warned.file, 'details')}>
          {counted(warned.warnings.length, 'warning')}<span class="unseen"> on {lead.title}</span>
        </button>
      {/if}
    </div>
    <Facts
      facts={[
        lead.category,
        lead.owner,
        lead.effectiveDate && `Effective ${calendarDay(lead.effectiveDate)}`,
        lead.file,
      ]}
    />
  </div>
  {#if documents.some(isRemovable)}
    <button
      class="quiet"
      aria-label="Remove {lead.title}"
      onclick={onSingleClick(() => removeWithUndo(page, documents))}
    >
      Remove
    </button>
  {/if}
</li>

<style>
  li {
    display: flex;
    align-items: start;
    gap: 0.5rem;
  }

  label {
    flex: none;
    width: 1.5rem;
    height: 1.5rem;
  }

  .row {
    row-gap: 0.125rem;
  }

  button.title {
    color: var(--ink);
    font: 600 1.0625rem/1.5rem var(--serif);
  }

  /* A narrow row has no room for Remove, which choosing the row still offers. */
  @media (width < 30rem) {
    .quiet {
      display: none;
    }
  }

  .quiet {
    margin: -0.25rem -0.5rem 0 0;
  }

  button.tag {
    min-height: 1.5rem;
    border: 0;
  }

  @media (pointer: coarse), (width < 42rem) {
    button.tag {
      min-height: 2.75rem;
      border-block: 0.625rem solid transparent;
      background-clip: padding-box;
    }

    label {
      height: 2.75rem;
      padding-top: 0.625rem;
    }
  }

  button.tag:hover {
    text-decoration: underline;
  }
</style>
