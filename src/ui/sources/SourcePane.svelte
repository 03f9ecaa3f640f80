<!-- @component A document beside the view, or over it where there is no room beside. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import { closeOnBack } from './back-closes.ts';
  import type { Bookmark } from './reader.svelte.ts';
  import SourceTabs from './SourceTabs.svelte';

  const { bookmark }: { bookmark: Bookmark } = $props();
  const { engine, reader } = getPage();
  const id = $props.id();
  const hasRoom = new MediaQuery('(width >= 62rem) and (height >= 32rem)');
  const summary = $derived(engine.current.documents.find(({ file }) => file === bookmark.file));
  let heading: HTMLElement;

  function show(dialog: HTMLDialogElement): () => void {
    if (hasRoom.current) dialog.show();
    else dialog.showModal();
    // Zooming or turning the screen opens it anew, at its top.
    dialog.querySelector<HTMLElement>('[data-target]')?.focus();
    const release = hasRoom.current ? undefined : closeOnBack(() => reader.close());
    return () => {
      release?.();
      dialog.close();
    };
  }

  function onkeydown(event: KeyboardEvent): void {
    const isUnderAnother = document.querySelector('dialog:modal:not(.pane)');
    if (event.key === 'Escape' && !isUnderAnother && !event.defaultPrevented) reader.close();
  }

  // A highlight takes the focus from here once its document has been drawn.
  $effect(() => {
    void bookmark;
    heading.focus();
  });
</script>

<svelte:window {onkeydown} />

<dialog class="pane screen-only" aria-labelledby={id} oncancel={() => reader.close()} {@attach show}>
  <div class="top">
    <h2 {id} tabindex="-1" bind:this={heading}>{summary?.title ?? bookmark.file}</h2>
    <button class="quiet" onclick={() => reader.close()}>
      <span class="unseen">Close </span><kbd>Esc</kbd><Icon name="close" />
    </button>
  </div>
  {#if summary}
    {#key summary.file + summary.hash}<SourceTabs {bookmark} {summary} />{/key}
  {:else}
    <p class="missing faint">
      {engine.current.isLibraryOpen ? 'This document is not in the library.' : 'Opening the library…'}
    </p>
  {/if}
</dialog>

<style>
  .pane {
    --inset: clamp(0.875rem, 2.5vw, 1.75rem);
    display: flex;
    flex-direction: column;
    max-width: none;
    max-height: none;
    margin: 0;
    padding: 0;
    border: 0;
    background: var(--sheet);
    color: inherit;
  }

  .pane:not(:modal) {
    position: relative;
    width: min(44%, 46rem);
    height: auto;
    border-inline-start: 1px solid var(--rule);
  }

  .pane:modal {
    width: min(100%, 46rem);
    height: 100dvh;
    margin-inline-start: auto;
    overscroll-behavior: contain;
  }

  .pane::backdrop {
    background: #0008;
  }

  .top {
    display: flex;
    align-items: start;
    gap: 0.5rem;
    padding: 0.875rem calc(var(--inset) - 0.5rem) 0 var(--inset);
  }

  h2 {
    flex: 1;
    min-width: 0;
    padding-block: 0.15rem;
    font: 600 1.3125rem/1.3 var(--serif);
  }

  kbd {
    font: 0.75rem var(--sans);
  }

  .missing {
    padding: 1rem var(--inset);
  }

  @media (pointer: coarse) {
    kbd {
      display: none;
    }
  }
</style>
