<!-- @component Offers the other candidates for a row, and every clause of the library. -->
<script lang="ts">
  import { excerptOf } from '../../core/answers/quote/excerpt.ts';
  import type { Excerpt } from '../../core/answers/types.ts';
  import type { Document } from '../../core/documents/types.ts';
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import { distinct, isSameExcerpt } from '../../core/questionnaires/findings.ts';
  import Citation from '../answer/Citation.svelte';
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';
  import { matchesSearch } from '../wording.ts';

  interface Props {
    candidates: Excerpt[];
    /** What the row has now. */
    taken: Excerpt[];
    onchoose: (excerpts: Excerpt[]) => void;
  }

  const { candidates, taken, onchoose }: Props = $props();
  const { client, engine } = getPage();
  let file = $state('');
  let search = $state('');
  const reading = $derived(file ? client.getDocument(file) : undefined);

  function matchesIn({ clauses, sections }: Document): number[] {
    return clauses.flatMap(({ kind, plain, section }, at) =>
      kind !== 'header' && matchesSearch(`${sections[section]?.headings.join(' ')} ${plain}`, search) ? [at] : [],
    );
  }
</script>

{#snippet option(excerpt: Excerpt)}
  <li class="stack tight">
    <Citation {excerpt} />
    <div class="row">
      <button onclick={() => onchoose([excerpt])}>Use this clause</button>
      {#if taken.length && !taken.some((other) => isSameExcerpt(other, excerpt))}
        <button class="quiet" onclick={() => onchoose(distinct([...taken, excerpt]))}>Add it</button>
      {/if}
    </div>
  </li>
{/snippet}

<div class="card stack">
  <div class="row">
    <label class="field grow">
      Look in
      <select bind:value={file}>
        <option value="">The other candidates</option>
        {#each engine.current.documents as document (document.file)}
          <option value={document.file}>{document.title} ({document.file})</option>
        {/each}
      </select>
    </label>
    {#if file}<label class="field grow">Words in the clause <input type="search" bind:value={search} /></label>{/if}
  </div>
  {#await reading then document}
    {#if document}
      {const matches = $derived(matchesIn(document))}
      <Paged items={matches}>
        {#snippet row(at)}{@render option(excerptOf(document, [at], at))}{/snippet}
      </Paged>
      {#if !matches.length}<p class="faint">No clause of it has those words.</p>{/if}
    {:else if candidates.length}
      <Paged items={candidates} row={option} />
    {:else}
      <p class="faint">There are no other candidates. Pick a policy to take any of its clauses.</p>
    {/if}
  {:catch error}
    <p class="note danger">{describeFailure(toFailure(error))}</p>
  {/await}
</div>
