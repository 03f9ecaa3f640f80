<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { getPage } from '../context.ts';
  import { download } from '../shell/download.ts';
  import Paged from '../shell/Paged.svelte';
  import { linkTo } from '../shell/route.ts';
  import { onSingleClick } from '../shell/single-click.ts';
  import { counted } from '../wording.ts';
  import FilePicker from './FilePicker.svelte';
  import { categoriesOf, findPolicies, listPolicies, type ListedPolicy } from './listing.ts';
  import PolicyRow from './PolicyRow.svelte';
  import { isRemovable, removeWithUndo } from './removal.ts';
  import UnreadFiles from './UnreadFiles.svelte';

  const page = getPage();
  const { client, conversation, engine, intake, messages } = page;
  const { documents, policies, isLibraryOpen } = $derived(engine.current);
  let search = $state('');
  let category = $state('');
  const chosenFiles = new SvelteSet(conversation.scope.files);

  const categories = $derived(categoriesOf(documents));
  const listed = $derived(listPolicies({ documents, policies }));
  const found = $derived(findPolicies(listed, search, categories.includes(category) ? category : ''));
  const isChosen = ({ files }: ListedPolicy): boolean => files.some((file) => chosenFiles.has(file));
  const chosen = $derived(listed.filter(isChosen));
  /** Only what is in sight can be removed. */
  const removable = $derived(found.filter((policy) => isChosen(policy) && policy.documents.some(isRemovable)));
  const hiddenCount = $derived(chosen.length - found.filter(isChosen).length);
  const areAllChosen = $derived(found.length > 0 && found.every(isChosen));

  function choose(some: ListedPolicy[], isWanted: boolean): void {
    for (const file of some.flatMap(({ files }) => files)) chosenFiles[isWanted ? 'add' : 'delete'](file);
  }

  function lookOnlyInChosen(): void {
    conversation.scope.categories = [];
    conversation.scope.files = chosen.flatMap(({ files }) => files);
    location.hash = linkTo('questions');
  }

  function removeChosen(): void {
    void removeWithUndo(
      page,
      removable.flatMap((policy) => policy.documents),
    );
    choose(removable, false);
  }

  async function exportLibrary(): Promise<void> {
    if (engine.current.indexing)
      messages.show({ text: 'The export will hold the documents that are being read, too.' });
    const { pack, missing } = await client.exportLibrary();
    download(pack.name, pack);
    const text = missing.length
      ? `Exported ${pack.name} without ${counted(missing.length, 'file')} that could not be indexed yet, such as ${missing[0]}.`
      : `Exported ${pack.name}. To import it, add it like a document.`;
    messages.show({ text, isFailure: missing.length > 0 });
  }
</script>

<div class="view stack">
  <div class="row">
    <h1 class="grow">Library</h1>
    <div class="row tools">
      <FilePicker takes="folder" onpick={(files) => intake.add(files)}>Add a folder</FilePicker>
      <FilePicker onpick={(files) => intake.add(files)}>Import</FilePicker>
      {#if documents.length}
        <button onclick={() => messages.attempt(exportLibrary)}>
          <span>Export <span class="wide-only">library</span></span>
        </button>
        <a class="button" href={linkTo('audit')}>Audit</a>
        <a class="button" href={linkTo('pins')}>Pins</a>
        <a class="button" href={linkTo('questionnaires')}>Questionnaires</a>
      {/if}
    </div>
  </div>
  <UnreadFiles />

  {#if documents.length}
    <div class="row filters">
      <input
        class="grow"
        type="search"
        aria-label="Find a policy"
        placeholder="Find by title, file, ID or owner"
        bind:value={search}
      />
      {#if categories.length}
        <select aria-label="Category" bind:value={category}>
          <option value="">All categories</option>
          {#each categories as name (name)}<option>{name}</option>{/each}
        </select>
      {/if}
    </div>
    <div class="row selection faint">
      <label class="choice">
        <input type="checkbox" checked={areAllChosen} onchange={() => choose(found, !areAllChosen)} />Choose all
      </label>
      <p class="grow" role="status">
        {found.length < listed.length ? `${found.length} of ` : ''}{counted(
          listed.length,
          'policy',
          'policies',
        )}{chosen.length ? `, ${chosen.length} chosen` : ''}{hiddenCount ? `, ${hiddenCount} of them not shown` : ''}
      </p>
      {#if chosen.length}
        <button class="primary" onclick={lookOnlyInChosen}>Look only in these</button>
        {#if removable.length}
          <button onclick={onSingleClick(removeChosen)}>Remove these</button>
        {/if}
      {/if}
    </div>
    <Paged items={found} key={({ lead }) => lead.file}>
      {#snippet row(policy)}
        <PolicyRow {policy} isChosen={isChosen(policy)} ontoggle={() => choose([policy], !isChosen(policy))} />
      {/snippet}
    </Paged>
  {:else if isLibraryOpen && !intake.isBusy}
    <p>There are no documents yet. Drop files or a folder anywhere on this page.</p>
    {#if client.hasSamples}<p><button onclick={() => intake.addSamples()}>Load the sample policies</button></p>{/if}
  {/if}
</div>

<style>
  .tools {
    gap: 0;
    margin-inline: -0.5rem;
  }

  .tools > :global(*) {
    padding-inline: 0.5rem;
    border-color: transparent;
    background: none;
    color: var(--accent);
  }

  .tools > :global(:hover) {
    background: var(--shade);
  }

  .filters input {
    flex: 99 1 16rem;
  }

  select {
    flex: auto;
  }

  .filters {
    margin-top: 0.5rem;
  }

  .selection {
    min-height: 2.25rem;
    column-gap: 0.75rem;
  }

  .choice {
    align-items: center;
    gap: 0.875rem;
    color: var(--ink);
  }

  .choice input {
    margin: 0;
  }
</style>
