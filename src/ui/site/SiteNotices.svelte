<!-- @component What a published site must tell a visitor at once: that it is locked, or what changed since they came. -->
<script lang="ts">
  import { readLocal, writeLocal } from '../../browser/web-storage.ts';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import { linkTo } from '../shell/route.ts';
  import { changeLines } from './change-lines.ts';
  import ChangeLine from './ChangeLine.svelte';
  import Unlock from './Unlock.svelte';

  const SEEN = 'seen-release';
  const MAX_LINES = 2;
  const { engine } = getPage();
  const { lock, changeLog, publishedAt } = $derived(engine.current);
  let seen = $state(readLocal(SEEN));
  const news = $derived(changeLog.filter(({ at }) => seen && at > seen).flatMap(changeLines));

  function markSeen(): void {
    if (publishedAt && publishedAt > (seen ?? '')) writeLocal(SEEN, (seen = publishedAt));
  }

  // To a newcomer nothing is news. For anyone else it stays until it is dismissed, as an update may reload the page.
  $effect(() => {
    if (!seen) markSeen();
  });
</script>

{#if lock}
  <Unlock {lock} />
{:else if news.length}
  <div class="strip">
    <div class="grow stack tight">
      <strong>What changed since your last visit</strong>
      <ul class="bare stack tight">
        {#each news.slice(0, MAX_LINES) as line, index (index)}<ChangeLine {line} />{/each}
      </ul>
      {#if news.length > MAX_LINES}
        <p><a href={linkTo('changes')} onclick={markSeen}>See all {news.length} changes</a></p>
      {/if}
    </div>
    <button class="quiet" aria-label="Dismiss" onclick={markSeen}><Icon name="close" /></button>
  </div>
{/if}

<style>
  .strip {
    align-items: start;
    padding-block: 0.625rem;
    background: var(--accent-wash);
  }
</style>
