<!-- @component The frame around the views, and the way between them. -->
<script lang="ts">
  import { tick, type Component } from 'svelte';
  import AskView from '../ask/AskView.svelte';
  import { getPage } from '../context.ts';
  import DropTarget from '../library/DropTarget.svelte';
  import IndexingProgress from '../library/IndexingProgress.svelte';
  import SiteNotices from '../site/SiteNotices.svelte';
  import Announcer from './Announcer.svelte';
  import { hasTouchKeyboard } from './focus.ts';
  import Footer from './Footer.svelte';
  import Header from './Header.svelte';
  import Lazy from './Lazy.svelte';
  import Notices from './Notices.svelte';

  import { linkTo, parseRoute, VIEW_TITLES, type ViewName } from './route.ts';

  const VIEWS: Record<Exclude<ViewName, 'questions'>, () => Promise<{ default: Component }>> = {
    threads: () => import('../threads/ThreadsView.svelte'),
    library: () => import('../library/LibraryView.svelte'),
    audit: () => import('../library/AuditView.svelte'),
    changes: () => import('../site/ChangesView.svelte'),
    pins: () => import('../pins/PinsView.svelte'),
    settings: () => import('../settings/SettingsView.svelte'),
    privacy: () => import('../settings/PrivacyView.svelte'),
    questionnaires: () => import('../questionnaire/QuestionnaireView.svelte'),
  };

  const { engine, reader } = getPage();
  const clashes = $derived(engine.current.clashes);
  const first = parseRoute(location.hash);
  let view = $state(first.view);
  let main: HTMLElement;
  let askView = $state<AskView>();
  if (first.bookmark) reader.open(first.bookmark);

  async function follow(): Promise<void> {
    const route = parseRoute(location.hash);
    if (route.bookmark) reader.open(route.bookmark);
    if (route.view === view) return;
    view = route.view;
    if (route.bookmark) return;
    reader.close();
    main.scrollTo(0, 0);
    window.scrollTo(0, 0);
    await tick();
    if (askView && !hasTouchKeyboard()) askView.focus();
    else main.focus({ preventScroll: true });
  }

  async function goToQuestion(event: Event): Promise<void> {
    event.preventDefault();
    if (view !== 'questions') location.hash = linkTo('questions');
    await follow();
    askView?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if ((event.ctrlKey || event.metaKey) && event.key === 'k') void goToQuestion(event);
  }

  $effect(() => {
    const site = engine.current.publisher.title ?? 'Proviso';
    document.title = view === 'questions' ? site : `${VIEW_TITLES[view]} · ${site}`;
  });
</script>

<svelte:window onhashchange={follow} {onkeydown} />

<div class="shell">
  <Header {view} onskip={goToQuestion} />
  <section class="status screen-only" aria-label="Status"><IndexingProgress /><Notices /><SiteNotices /></section>
  <div class="panes">
    <main tabindex="-1" bind:this={main}>
      {#if view === 'questions'}<AskView bind:this={askView} />{:else}<Lazy load={VIEWS[view]} props={{}} />{/if}
    </main>
    {#if reader.bookmark}<Lazy
        load={() => import('../sources/SourcePane.svelte')}
        props={{ bookmark: reader.bookmark }}
      />{/if}
  </div>
  <Footer />
</div>

{#if clashes}
  {#key clashes}<Lazy load={() => import('../library/ClashDialog.svelte')} props={{ clashes }} />{/key}
{/if}
<DropTarget />
<Announcer />

<style>
  .shell,
  main {
    display: flex;
    position: relative;
    flex-direction: column;
  }

  .shell {
    min-height: 100dvh;
  }

  .panes {
    display: flex;
    flex: 1;
  }

  main {
    flex: 1;
    min-width: 0;
  }

  /* With room to spare the frame stays put, and the view and the source scroll apart. */
  @media screen and (width >= 42rem) and (height >= 32rem) {
    .shell {
      height: 100dvh;
    }

    .status {
      flex: none;
      max-height: 35dvh;
      overflow-y: auto;
    }

    .panes {
      min-height: 0;
    }

    main {
      overflow-y: auto;
    }
  }

  @media print {
    .shell,
    .panes,
    main {
      display: block;
      min-height: 0;
    }
  }
</style>
