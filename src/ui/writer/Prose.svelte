<!-- @component A language model's wording of an answer, as it arrives and once it is whole. -->
<script lang="ts">
  import { citedExcerpts, withoutCitations } from '../../core/answers/text.ts';
  import type { Answer, Excerpt } from '../../core/answers/types.ts';
  import { WRITING_GRAPH } from '../../core/writing/graph.ts';
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import Icon from '../shell/Icon.svelte';
  import { bookmarkOf } from '../sources/reader.svelte.ts';
  import { breadcrumb } from '../wording.ts';
  import type { ProseStream } from './prose-stream.svelte.ts';

  const { answer, stream }: { answer: Answer; stream?: ProseStream } = $props();
  const { reader } = getPage();
  const prose = $derived(stream?.prose ?? answer.prose);
  const sources = $derived([...citedExcerpts(answer), ...(prose?.further.map(({ excerpt }) => excerpt) ?? [])]);
  const nameOf = ({ source }: Excerpt): string => breadcrumb(source.title, source.section);
</script>

{#if prose?.sentences.length}
  <section class="prose stack tight" aria-label="Written answer">
    <p class="sentences">
      {#each prose.sentences as { text, sources: numbers }, index (index)}
        <span class="sentence">
          {withoutCitations(text)}{#each numbers as number (number)}
            {const excerpt = $derived(sources[number - 1] as Excerpt)}
            <button
              class="chip"
              aria-label="Source {number}: {nameOf(excerpt)}"
              title={nameOf(excerpt)}
              onclick={() => reader.open(bookmarkOf(excerpt))}
            >
              {number}
            </button>
          {/each}
        </span>
      {/each}
    </p>
    {#each prose.further as { number, excerpt } (number)}
      <p class="faint">
        {number}: <button class="link" onclick={() => reader.open(bookmarkOf(excerpt))}>{nameOf(excerpt)}</button>
      </p>
    {/each}
    <p class="faint">Written by {prose.model}, which can be wrong. The quotes below are the policy.</p>
  </section>
{/if}
{#if stream?.step}
  <div class="row screen-only">
    <p class="faint">{WRITING_GRAPH[stream.step].label}…</p>
    <button class="quiet" onclick={() => stream.stopper.abort()} {@attach keepFocusInView}>
      <Icon name="close" />Stop
    </button>
  </div>
{:else if prose?.note}
  <p class={['note', { caution: prose.outcome === 'failed' }]} data-writer-note>{prose.note}</p>
{/if}

<style>
  .sentences {
    font-size: 1.0625rem;
    overflow-wrap: anywhere;
  }

  .sentence:not(:last-child)::after {
    content: ' ';
  }

  .chip {
    min-width: 1.5rem;
    min-height: 1.5rem;
    margin-inline: 0.25rem 0.125rem;
    padding: 0;
    border: 0;
    border-radius: 0.3rem;
    background: var(--accent-wash);
    color: var(--accent);
    font-size: 0.75rem;
    font-weight: 700;
    vertical-align: 0.1em;
  }
</style>
