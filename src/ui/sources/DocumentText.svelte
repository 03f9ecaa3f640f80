<!-- @component A document's text under its outline. A long one is drawn around the place being read. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Document, Span } from '../../core/documents/types.ts';
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';
  import { breadcrumb } from '../wording.ts';
  import { layOutDocument, reach } from './document-layout.ts';
  import { principalOf } from './highlights.ts';
  import type { Highlight } from './reader.svelte.ts';
  import TextBlock from './TextBlock.svelte';

  const STRETCH_CLAUSES = 400;
  const MAX_OUTLINE_LEVEL = 3;
  const { document, highlights }: { document: Document; highlights: Highlight[] } = $props();
  const { reader } = getPage();
  const blocks = $derived(layOutDocument(document));
  const headings = $derived(
    blocks.filter((block) => block.type === 'heading').filter(({ level }) => level <= MAX_OUTLINE_LEVEL),
  );
  const target = $derived(principalOf(highlights));
  const centre = $derived(
    Math.max(
      0,
      blocks.findIndex(({ end }) => end > (target?.start ?? 0)),
    ),
  );
  let first = $derived(reach(blocks, centre, -1, STRETCH_CLAUSES));
  let last = $derived(reach(blocks, centre, 1, STRETCH_CLAUSES));
  const section = $derived(
    breadcrumb(...(document.sections.findLast(({ start }) => target && start <= target.start)?.headings ?? [])),
  );
  let isOutlineOpen = $state(false);
  let body: HTMLElement;

  function goTo({ start, end }: Span): void {
    isOutlineOpen = false;
    reader.open({ file: document.file, highlights: [{ start, end }], tab: 'text' });
  }

  /** Leaves the reader where the old stretch meets the new. */
  async function extend(step: 1 | -1): Promise<void> {
    const seam = step > 0 ? body.lastElementChild : body.firstElementChild;
    if (step > 0) last = reach(blocks, last, step, STRETCH_CLAUSES);
    else first = reach(blocks, first, step, STRETCH_CLAUSES);
    await tick();
    if (!(seam instanceof HTMLElement)) return;
    if (!seam.hasAttribute('tabindex')) seam.tabIndex = -1;
    seam.focus();
  }

  $effect(() => {
    const element = target && body.querySelector<HTMLElement>('[data-target]');
    element?.scrollIntoView({ block: element.matches('.heading') ? 'start' : 'center' });
    element?.focus({ preventScroll: true });
  });
</script>

{#if headings.length}
  <details bind:open={isOutlineOpen}>
    <summary class="one-line">
      Outline{#if section}<span class="faint">{section}</span>{/if}
    </summary>
    {#if isOutlineOpen}
      <nav aria-label="Outline">
        <Paged items={headings} class="stack tight">
          {#snippet row(heading)}
            <li style:--level={heading.level}>
              <button class="link" onclick={() => goTo(heading)}>{heading.text}</button>
            </li>
          {/snippet}
        </Paged>
      </nav>
    {/if}
  </details>
{/if}

{#if first > 0}<p><button onclick={() => extend(-1)}>Show earlier text</button></p>{/if}
<div class="body stack" bind:this={body}>
  {#each blocks.slice(first, last + 1) as block (block)}
    <TextBlock {block} {document} {highlights} {target} />
  {/each}
</div>
{#if last < blocks.length - 1}<p><button onclick={() => extend(1)}>Show later text</button></p>{/if}

<style>
  details {
    margin: -0.875rem calc(-1 * var(--inset)) 0;
    padding: 0.375rem var(--inset);
    border-bottom: 1px solid var(--rule);
    background: var(--sheet);
    font-size: var(--small);
  }

  @media (height >= 32rem) {
    details:first-child {
      position: sticky;
      z-index: 1;
      top: -0.875rem;
    }
  }

  details:not(:first-child) {
    margin-top: 0;
  }

  summary {
    font-weight: 600;
  }

  summary span {
    margin-inline-start: 0.75rem;
    font-weight: 400;
  }

  nav {
    max-height: 45dvh;
    padding-block: 0.375rem;
    overflow-y: auto;
  }

  li {
    padding-inline-start: calc(var(--level) * 1rem);
  }

  .body {
    gap: 0.6em;
    font: 1.0625rem/1.55 var(--serif);
  }
</style>
