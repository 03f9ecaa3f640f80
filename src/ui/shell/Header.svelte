<script lang="ts">
  import { getPage } from '../context.ts';
  import FilePicker from '../library/FilePicker.svelte';
  import Icon from './Icon.svelte';
  import { linkTo, VIEW_TITLES, type ViewName } from './route.ts';

  const { view, onskip }: { view: ViewName; onskip: (event: Event) => void } = $props();
  const { engine, intake } = getPage();
  const TABS: ViewName[] = ['questions', 'threads', 'library', 'settings'];
  const UNDER_LIBRARY: ViewName[] = ['audit', 'questionnaires'];
</script>

<header class="screen-only">
  <a class="skip button" href={linkTo('questions')} onclick={onskip}>Skip to the question box</a>
  <a class="brand" href={linkTo('questions')}><span aria-hidden="true">§</span>Proviso</a>
  <nav aria-label="Views">
    {#each TABS as tab (tab)}
      <a
        href={linkTo(tab)}
        aria-current={tab === (UNDER_LIBRARY.includes(view) ? 'library' : view) ? 'page' : undefined}
      >
        {VIEW_TITLES[tab]}
      </a>
    {/each}
  </nav>
  {#if engine.current.publisher.title}<p class="site faint one-line">{engine.current.publisher.title}</p>{/if}
  <FilePicker onpick={(files) => intake.add(files)}><Icon name="add" />Add documents</FilePicker>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0 1.75rem;
    padding-inline: var(--gutter);
    border-bottom: 1px solid var(--rule);
    background: var(--paper);
  }

  .skip {
    position: absolute;
    z-index: 1;
    top: 0.6rem;
  }

  .skip:not(:focus) {
    translate: 0 -5rem;
  }

  .brand {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 3.5rem;
    color: var(--ink);
    font: 700 1.375rem var(--serif);
    letter-spacing: -0.02em;
    text-decoration: none;
  }

  .brand span {
    width: 1.75rem;
    border-radius: 0.4rem;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 1.05rem;
    line-height: 1.75rem;
    text-align: center;
  }

  nav {
    display: flex;
    flex: 1;
    align-self: stretch;
    gap: 1.25rem;
  }

  nav a {
    display: flex;
    align-items: center;
    min-height: 2.75rem;
    margin-bottom: -1px;
    padding-top: 3px;
    border-bottom: 2px solid transparent;
    color: var(--faint);
    font-size: 0.9375rem;
    font-weight: 500;
    text-decoration: none;
    outline-offset: -2px;
  }

  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
  }

  nav a[aria-current] {
    border-color: var(--accent);
  }

  .site {
    max-width: 28vw;
  }

  @media (width < 62rem) {
    .site {
      display: none;
    }
  }

  @media (width < 42rem) {
    header {
      column-gap: 0.5rem;
    }

    nav {
      flex-basis: 100%;
      order: 1;
      justify-content: space-between;
      gap: 0.5rem;
    }
  }
</style>
