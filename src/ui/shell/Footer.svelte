<script lang="ts">
  import { online } from 'svelte/reactivity/window';
  import { getPage } from '../context.ts';
  import { age, calendarDay } from '../wording.ts';
  import Icon from './Icon.svelte';
  import ModelProgress from './ModelProgress.svelte';
  import { linkTo } from './route.ts';

  const { engine, preferences } = getPage();
  const { models, offline, publishedAt } = $derived(engine.current);
</script>

<footer class="screen-only">
  <a href={linkTo('privacy')}><Icon name="lock" />Privacy</a>
  {#if engine.current.changeLog.length}<a href={linkTo('changes')}>What changed</a>{/if}
  {#if preferences.threads.value === 'unsaved'}<span>Threads are not saved</span>{/if}
  <span class="grow"></span>
  {#if publishedAt}
    {const time = $derived(Date.parse(publishedAt))}
    <span class={{ stale: online.current === false }}>
      {#if online.current === false}
        You are offline. This copy was published {age(time)}, on {calendarDay(time)}.
      {:else}
        Published {calendarDay(time)}<span class="wide-only">, {age(time)}</span>
      {/if}
    </span>
  {/if}
  <span role="status">
    {#if offline === 'ready'}<Icon name="check" /> Ready offline{/if}
  </span>
  {#if models.phase === 'loading'}
    <span><ModelProgress /></span>
  {:else if offline === 'preparing'}
    <span>Saving for offline use…</span>
  {/if}
</footer>

<style>
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 1rem;
    padding: 0.2rem var(--gutter);
    border-top: 1px solid var(--rule);
    color: var(--faint);
    font-size: 0.8125rem;
  }

  a {
    display: flex;
    align-items: center;
    gap: 0.3rem;
    min-height: 1.5rem;
    color: inherit;
  }

  .grow {
    flex-basis: 0;
  }

  .stale {
    color: var(--caution);
    font-weight: 600;
  }
</style>
