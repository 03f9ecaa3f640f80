<script lang="ts">
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import type { ChangedClause } from '../../core/versions/types.ts';
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';
  import { breadcrumb, counted } from '../wording.ts';

  const props: { beforeFile: string; afterFile: string } = $props();
  const { client, reader } = getPage();
  // Derived apart, so that other news from the engine does not start the comparison again.
  const { beforeFile, afterFile } = $derived(props);
  const comparing = $derived(client.diff(beforeFile, afterFile));
  let showsFiguresOnly = $state(false);
</script>

{#snippet side(label: string, file: string, { start, end, pieces }: ChangedClause, tag: 'del' | 'ins')}
  <div class="side">
    <button class="link" onclick={() => reader.open({ file, highlights: [{ start, end }] })}>{label}</button>
    <p>
      {#each pieces as { text, change }, index (index)}
        {#if change}<svelte:element this={tag} class={change}>{text}</svelte:element>{:else}{text}{/if}
      {/each}
    </p>
  </div>
{/snippet}

{#await comparing}
  <p class="faint">Comparing…</p>
{:then changes}
  {const withFigures = $derived(changes.filter(({ figuresChanged }) => figuresChanged))}
  <div class="row faint">
    <p class="grow">{changes.length ? counted(changes.length, 'change') : 'No clause differs.'}</p>
    {const isMixed = $derived(withFigures.length > 0 && withFigures.length < changes.length)}{#if isMixed}
      <label class="choice">
        <input type="checkbox" bind:checked={showsFiguresOnly} />Only changed figures ({withFigures.length})
      </label>
    {/if}
  </div>
  <Paged items={showsFiguresOnly && withFigures.length ? withFigures : changes}>
    {#snippet row({ section, before, after, figuresChanged })}
      <li class="stack tight">
        <p class="row eyebrow">
          {breadcrumb(section)}{#if figuresChanged}<span class="tag caution">Figure changed</span>{/if}
        </p>
        {#if before}{@render side(after ? 'Before' : 'Removed', beforeFile, before, 'del')}{/if}
        {#if after}{@render side(before ? 'After' : 'Added', afterFile, after, 'ins')}{/if}
      </li>
    {/snippet}
  </Paged>
{:catch error}
  <p class="note danger">{describeFailure(toFailure(error))}</p>
{/await}

<style>
  .side {
    display: grid;
    grid-template-columns: 4.25rem minmax(0, 1fr);
    align-items: baseline;
    font-size: var(--small);
  }

  .side p {
    font: 1rem/1.5 var(--serif);
  }

  .side :global(del) {
    background: var(--danger-wash);
    text-decoration-color: var(--danger);
  }

  .side :global(ins) {
    background: var(--accent-wash);
    text-decoration-color: var(--accent);
  }

  .side :global(.figure) {
    font-weight: 700;
    /* A line through digits makes them hard to read. */
    text-decoration: none;
  }
</style>
