<script lang="ts">
  import { untrack } from 'svelte';
  import { getPage } from '../context.ts';
  import { hasTouchKeyboard } from '../shell/focus.ts';
  import Icon from '../shell/Icon.svelte';
  import { linkTo } from '../shell/route.ts';
  import Offer from '../writer/Offer.svelte';
  import Composer from './Composer.svelte';
  import type { Exchange } from './exchange.svelte.ts';
  import ExchangeCard from './ExchangeCard.svelte';
  import SearchResults from './SearchResults.svelte';
  import Suggestions from './Suggestions.svelte';

  const { conversation, engine } = getPage();
  const { exchanges, title } = $derived(conversation);
  const latest = $derived(exchanges.at(-1));
  const inView = $derived(exchanges.find(({ id }) => id === conversation.sought) ?? latest);
  const isAnswered = $derived(Boolean(inView?.turn));
  let composer: Composer;
  let list = $state<HTMLElement>();

  export function focus(): void {
    composer.focus();
  }

  function startNew(): void {
    conversation.startNew();
    focus();
  }

  function stop(exchange: Exchange): void {
    conversation.stop(exchange);
    focus();
  }

  // An answer is read from its top, so the view follows a question rather than the end of the page.
  $effect(() => {
    void isAnswered;
    const position = inView ? untrack(() => exchanges).indexOf(inView) : 0;
    list?.children[position]?.scrollIntoView({ block: position ? 'start' : 'nearest' });
  });
</script>

<div class={['view', { threaded: latest }]}>
  {#if latest}
    <h1 class="unseen screen-only">Thread: {title}</h1>
    <div class="exchanges" bind:this={list}>
      {#each exchanges as exchange (exchange)}<ExchangeCard {exchange} onstop={() => stop(exchange)} />{/each}
    </div>
    {#if exchanges.length === 1 && latest.turn?.answer.status === 'answered'}<Offer />{/if}
  {:else}
    <div class="welcome stack">
      {#if engine.current.publisher.title}<p class="eyebrow">{engine.current.publisher.title}</p>{/if}
      <h1>Get <mark>the clause that answers</mark>, or an honest “not covered”.</h1>
      <p class="promise">
        Proviso quotes your policies word for word. It runs in this browser, and
        <a href={linkTo('privacy')}>no document or question leaves your device</a>. The first visit downloads about
        40&nbsp;MB from this site, most of it two small models.
      </p>
    </div>
  {/if}
  <div class="dock screen-only">
    <Composer bind:this={composer}>
      {#if latest}<button type="button" class="quiet" onclick={startNew}>
          <Icon name="add" /><span>New <span class="wide-only">thread</span></span>
        </button>{/if}
    </Composer>
  </div>
  {#if !latest}
    {#if conversation.draft.trim()}<SearchResults text={conversation.draft} scope={conversation.scope} />{/if}
    <Suggestions onchoose={() => hasTouchKeyboard() || focus()} />
  {/if}
</div>

<style>
  .view {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 1.75rem;
  }

  .threaded {
    gap: 0;
    padding-bottom: 0;
  }

  .welcome {
    padding-top: clamp(0rem, 14vh - 6rem, 5rem);
  }

  .welcome h1 {
    max-width: 15em;
    font-size: clamp(1.75rem, 1rem + 3.4vw, 2.75rem);
    font-weight: 500;
    line-height: 1.2;
  }

  .welcome mark {
    background: linear-gradient(transparent 22%, var(--marker) 0 88%, transparent 0);
  }

  .promise {
    max-width: 40rem;
    color: var(--faint);
  }

  .exchanges {
    flex: 1;
  }

  .exchanges > :global(article) {
    margin-bottom: 2.5rem;
    scroll-margin-top: 1.5rem;
  }

  /* A short window, as at high zoom, has no room to spare for a box that stays. */
  @media (height >= 32rem) {
    .threaded .dock {
      position: sticky;
      bottom: 0;
      margin-inline: -0.5rem;
      padding: 1rem 0.5rem 0.75rem;
      background: linear-gradient(transparent, var(--paper) 0.875rem);
    }

    :global(:is(html, main)):has(.threaded) {
      scroll-padding-bottom: 9.5rem;
    }
  }
</style>
