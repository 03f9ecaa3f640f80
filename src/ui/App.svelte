<script lang="ts">
  import './styles/fonts.css';
  import './styles/tokens.css';
  import './styles/base.css';
  import './styles/controls.css';
  import './styles/clauses.css';
  import { untrack } from 'svelte';
  import type { Client } from '../browser/client-types.ts';
  import { createPage, setPage } from './context.ts';
  import Erased from './shell/Erased.svelte';
  import Shell from './shell/Shell.svelte';

  const { client }: { client: Client } = $props();
  const { engine, conversation, intake, messages, preferences } = setPage(createPage(untrack(() => client)));
  void messages.attempt(() => conversation.resume());

  $effect(() => {
    if (!engine.current.isErased) conversation.remember();
  });

  $effect(() => {
    const { models, isLibraryOpen, hasKeywords, indexing, isErased } = engine.current;
    const isReady =
      models.phase === 'ready' && isLibraryOpen && hasKeywords && !indexing && !intake.isBusy && !isErased;
    document.body.dataset.ready = String(isReady);
  });

  // Long work is announced when it ends, and not as it goes.
  const areModelsReady = $derived(engine.current.models.phase === 'ready');
  $effect(() => {
    if (areModelsReady) messages.announce('The models are ready.');
  });

  $effect(() => {
    document.documentElement.dataset.theme = preferences.theme.value;
  });
</script>

{#if engine.current.isErased}<Erased />{:else}<Shell />{/if}
