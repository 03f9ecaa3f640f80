<!-- @component What keywords alone find for a question. It needs no model, and is never shown as the answer. -->
<script lang="ts">
  import type { SearchResult, SearchScope } from '../../core/library/word-search.ts';
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import { clauseLink } from '../shell/route.ts';
  import { breadcrumb, counted } from '../wording.ts';

  const { text, scope, isSent = false }: { text: string; scope: SearchScope; isSent?: boolean } = $props();
  const { client, engine, messages, reader } = getPage();
  const documents = $derived(engine.current.documents);
  const id = $props.id();
  /** A search waits this long for the next key. */
  const TYPING_MILLISECONDS = 80;
  let found = $state.raw<SearchResult[]>();
  // A document that was removed or locked goes at once, and not only with the next search.
  const results = $derived(found?.filter(({ file }) => hashOf(file)));

  function hashOf(file: string): string {
    return documents.find((document) => document.file === file)?.hash ?? '';
  }

  function show(news: SearchResult[]): void {
    const isFirst = news.length > 0 && !found?.length;
    found = news;
    // Once an answer is a moment away, this would only talk over the typing.
    if (isFirst && engine.current.models.phase === 'loading')
      messages.announce(`${counted(news.length, 'search result')}, not checked.`);
  }

  function open(event: MouseEvent, { file, span }: SearchResult): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    reader.open({ file, highlights: [span], hash: hashOf(file) });
  }

  $effect(() => {
    const stopper = new AbortController();
    const { asOf, files = [], categories = [] } = scope;
    const options = { asOf: asOf || undefined, files: [...files], categories: [...categories], signal: stopper.signal };
    const [sought, delay] = [text, isSent ? 0 : TYPING_MILLISECONDS];
    // If it fails, so does the question, which then says why.
    const search = (): void => void client.search(sought, options).then(show, () => {});
    let timer: ReturnType<typeof setTimeout>;
    let searched: unknown;
    // A change of documents stops no search: the first waits in the engine, and runs the moment that the library opens.
    const stopWatching = client.subscribe((state) => {
      if (state.documents === searched) return;
      searched = state.documents;
      clearTimeout(timer);
      timer = setTimeout(search, delay);
    });
    return () => {
      stopWatching();
      clearTimeout(timer);
      stopper.abort();
    };
  });
</script>

{#if results?.length}
  <div class="stack" role="group" aria-labelledby={id} data-passages {@attach keepFocusInView}>
    <div>
      <svelte:element this={isSent ? 'h3' : 'h2'} {id} class="eyebrow">Search results</svelte:element>
      <p class="faint">
        These only share words with your question, and have not been checked.
        {isSent ? 'The answer will take their place.' : 'Send it for the answer.'}
      </p>
    </div>
    <ul class="bare ruled">
      {#each results as result (`${result.span.start} ${result.file}`)}
        <li>
          <a href={clauseLink(result.file, hashOf(result.file), result.span)} onclick={(event) => open(event, result)}>
            {breadcrumb(result.title, result.section)}
          </a>
          <p dir="auto">
            {#each result.runs as run, at (at)}{#if at % 2}<strong>{run}</strong>{:else}{run}{/if}{/each}
          </p>
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  a {
    display: inline-block;
    min-height: 1.5rem;
    font-size: var(--small);
    font-weight: 500;
    overflow-wrap: anywhere;
  }

  li p {
    font-family: var(--serif);
  }
</style>
