<script lang="ts">
  import { getPage } from '../context.ts';
  import { categoriesOf, findPolicies, listPolicies } from '../library/listing.ts';
  import Modal from '../shell/Modal.svelte';
  import Paged from '../shell/Paged.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { conversation, engine } = getPage();
  let search = $state('');
  const { scope } = $derived(conversation);
  const categories = $derived(categoriesOf(engine.current.documents));
  const policies = $derived(findPolicies(listPolicies(engine.current), search));
</script>

{#snippet tick(list: 'categories' | 'files', values: string[])}
  <input
    type="checkbox"
    checked={values.some((value) => scope[list].includes(value))}
    onchange={() => conversation.toggleScope(list, ...values)}
  />
{/snippet}

<Modal title="Where to look" oncancel={onclose}>
  <div class="stack loose">
    {#if categories.length}
      <fieldset>
        <legend>Only these categories</legend>
        <div class="categories">
          {#each categories as category (category)}
            <label class="choice">{@render tick('categories', [category])}{category}</label>
          {/each}
        </div>
      </fieldset>
    {/if}
    <fieldset class="stack">
      <legend>Only these documents</legend>
      <input type="search" aria-label="Find a document" placeholder="Find a document" bind:value={search} />
      <div class="documents">
        <Paged items={policies} key={({ lead }) => lead.file} class="stack tight">
          {#snippet row({ lead, files })}
            <li>
              <label class="choice">
                {@render tick('files', files)}<span>{lead.title} <span class="faint">{lead.file}</span></span>
              </label>
            </li>
          {/snippet}
        </Paged>
      </div>
    </fieldset>
    <div class="stack tight">
      <label class="row"><strong>As of</strong><input type="date" max="9999-12-31" bind:value={scope.asOf} /></label>
      <p class="faint">Answers come from the versions in force on that day. Leave it empty for today.</p>
    </div>
    <div class="row">
      <button class="primary" onclick={onclose}>Done</button>
      <button onclick={() => conversation.clearScope()}>Clear</button>
    </div>
  </div>
</Modal>

<style>
  .categories {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1.25rem;
  }

  .documents {
    max-height: 13rem;
    padding: 0.25rem;
    overflow-y: auto;
  }

  .choice {
    overflow-wrap: anywhere;
  }

  .choice .faint {
    display: block;
  }
</style>
