<script lang="ts">
  import type { Excerpt } from '../../core/answers/types.ts';
  import { getPage } from '../context.ts';
  import { STANDING_NOTES, standingOf } from '../library/standings.ts';
  import Facts from '../shell/Facts.svelte';
  import SourceLink from '../site/SourceLink.svelte';
  import { bookmarkOf } from '../sources/reader.svelte.ts';
  import { breadcrumb, calendarDay } from '../wording.ts';
  import Quote from './Quote.svelte';

  interface Props {
    excerpt: Excerpt;
    /** Only an excerpt that answers has a number and a question. */
    number?: number;
    question?: string;
    /** Of its file when it was quoted. */
    hash?: string;
  }

  const { excerpt, number, question, hash }: Props = $props();
  const { engine, reader } = getPage();
  const { source, label, lines } = $derived(excerpt);
  const current = $derived(engine.current.documents.find(({ file }) => file === source.file));
  const isGone = $derived(engine.current.isLibraryOpen && !current);
  const place = $derived(breadcrumb(source.title, source.section));
  const standing = $derived(standingOf(engine.current.policies, source.file));
  const facts = $derived([
    source.version && `Version ${source.version}`,
    source.effectiveDate && `Effective ${calendarDay(source.effectiveDate)}`,
    source.page && `Page ${source.page}`,
    source.owner && `Owner: ${source.owner}`,
    source.file,
  ]);
</script>

<figure class={['stack', { cited: number }]}>
  {#if label && !lines.some(({ plain }) => plain === label)}<p class="case">{label}</p>{/if}
  <Quote {lines} question={excerpt.isUnmarked && label === null ? undefined : question} isCase={label !== null} />
  <figcaption>
    <button class="link" disabled={isGone} onclick={() => reader.open(bookmarkOf(excerpt))}>
      {#if number}<span class="number">
          <span class="unseen">Source </span>{number}<span class="unseen">: </span>
        </span>{/if}
      <span>{place}</span>
    </button>
    {#if number}<div class="facts-line"><Facts {facts} /><SourceLink file={source.file} /></div>{/if}
    {#if isGone}
      <p class="note caution">This document {engine.current.lock ? 'is locked' : 'has since been removed'}.</p>
    {:else if hash && current && current.hash !== hash}
      <p class="note caution">This document has changed since. Send the question again for today’s wording.</p>
    {:else if number && standing && standing !== 'unordered' && STANDING_NOTES[standing]}
      <p class="note caution">{STANDING_NOTES[standing]}</p>
    {/if}
  </figcaption>
</figure>

<style>
  figure {
    gap: 0.125rem;
    font-size: 1rem;
    break-inside: avoid;
  }

  .cited {
    gap: 0.6rem;
    font-size: 1.1875rem;
  }

  .case {
    color: var(--accent);
    font-size: var(--small);
    font-weight: 700;
  }

  figcaption {
    font-size: var(--small);
  }

  figcaption button {
    display: flex;
    align-items: baseline;
    justify-content: start;
    gap: 0.5rem;
  }

  .facts-line {
    padding-inline-start: 1.875rem;
  }

  .number {
    flex: none;
    min-width: 1.375rem;
    border-radius: 0.3rem;
    background: var(--accent);
    color: var(--on-accent);
    font: 700 0.75rem/1.375rem var(--sans);
    text-align: center;
    print-color-adjust: exact;
  }

  .note {
    margin-top: 0.5rem;
  }
</style>
