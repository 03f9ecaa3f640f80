<script lang="ts">
  import { untrack } from 'svelte';
  import type { DocumentSummary } from '../../browser/client-types.ts';
  import { formatByName } from '../../core/formats/registry.ts';
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import { policyOf, STANDING_NOTES } from '../library/standings.ts';
  import CopyButton from '../shell/CopyButton.svelte';
  import Facts from '../shell/Facts.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import { clauseLink } from '../shell/route.ts';
  import VersionsTab from '../versions/VersionsTab.svelte';
  import { calendarDay } from '../wording.ts';
  import DetailsTab from './DetailsTab.svelte';
  import DocumentText from './DocumentText.svelte';
  import { locateHighlights, principalOf } from './highlights.ts';
  import type { Bookmark } from './reader.svelte.ts';

  const { bookmark, summary }: { bookmark: Bookmark; summary: DocumentSummary } = $props();
  const { client, engine, pins } = getPage();
  // The pane makes a new one of these for another file, or for new content.
  const { file, hash, isTranscript } = untrack(() => summary);
  const reading = client.getDocument(file);
  const isPdf = formatByName(file) === 'pdf' && !isTranscript;
  const TABS = { text: 'Text', ...(isPdf && { page: 'PDF page' }), versions: 'Versions', details: 'Details' };

  let tab: string = $derived(bookmark.tab ?? (isPdf && bookmark.highlights.length && !pins.sought ? 'page' : 'text'));
  const version = $derived(policyOf(engine.current.policies, file)?.versions.find((other) => other.file === file));
  const caveat = $derived(version && STANDING_NOTES[version.standing]);
  let scroller: HTMLElement;

  function choose(name: string): void {
    tab = name;
    scroller.scrollTo(0, 0);
  }
</script>

<div class="about stack tight">
  <Facts
    facts={[
      summary.version && `Version ${summary.version}`,
      version?.effectiveDate && `Effective ${calendarDay(version.effectiveDate)}`,
      summary.owner && `Owner: ${summary.owner}`,
      file,
    ]}
  />
  {#if caveat}<p class="note caution">{caveat}</p>{/if}
  <div class="row tabs">
    {#each Object.entries(TABS) as [name, label] (name)}
      <button class="quiet" aria-pressed={tab === name} onclick={() => choose(name)}>{label}</button>
    {/each}
    {#if summary.provenance === 'publisher'}
      {#await reading then document}
        {const clause = $derived(principalOf(locateHighlights(bookmark, document?.text ?? '', hash)))}
        <span class="share">
          <CopyButton
            label="Copy link"
            icon="link"
            text={() => new URL(clauseLink(file, hash, clause), location.href).href}
          />
        </span>
      {/await}
    {/if}
  </div>
</div>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it must scroll by keyboard) -->
<div class="scroller" tabindex="0" role="group" aria-label={TABS[tab as keyof typeof TABS]} bind:this={scroller}>
  {#await reading then document}
    {#if !document}
      <p class="faint">This document is not in the library.</p>
    {:else if tab === 'versions'}
      <VersionsTab {summary} />
    {:else if tab === 'details'}
      <DetailsTab {document} {summary} />
    {:else}
      {const highlights = $derived(locateHighlights(bookmark, document.text, hash))}
      {#if highlights.length < bookmark.highlights.length}
        <p class="note caution">This document has changed since, and what was cited is no longer where it was.</p>
      {/if}
      {#if tab === 'page'}
        <Lazy load={() => import('./pdf/PdfPage.svelte')} props={{ document, highlights }} />
      {:else}
        <DocumentText {document} {highlights} />
      {/if}
    {/if}
  {:catch error}
    <p class="note danger">{describeFailure(toFailure(error))}</p>
  {/await}
</div>

<style>
  .about {
    padding: 0 var(--inset) 0.5rem;
    border-bottom: 1px solid var(--rule);
  }

  .tabs {
    gap: 0.125rem;
    margin: 0.25rem -0.5rem 0;
  }

  .share {
    margin-inline-start: auto;
  }

  .scroller > :global(*) {
    flex: none;
  }

  .scroller {
    display: flex;
    position: relative;
    flex-direction: column;
    gap: 0.75rem;
    padding: 0.875rem var(--inset) 2rem;
    outline-offset: -2px;
  }

  /* In a short window the whole pane scrolls, so that its title does not crowd out the text. */
  @media (height >= 32rem) {
    .scroller {
      flex: 1;
      min-height: 0;

      overflow-y: auto;
      overscroll-behavior: contain;
      scroll-padding-block: 3.25rem 0.75rem;
    }
  }
</style>
