<!-- @component A list that shows its first items and the rest on request, so that a long one stays smooth. -->
<script lang="ts" generics="Item">
  import { tick, type Snippet } from 'svelte';

  interface Props {
    items: readonly Item[];
    key?: (item: Item) => unknown;
    /** Renders one `li`. */
    row: Snippet<[Item]>;
    class?: string;
  }

  const PAGE_SIZE = 50;
  const { items, key = (item) => item, row, class: look = 'ruled' }: Props = $props();
  let limit = $state(PAGE_SIZE);
  let list = $state<HTMLElement>();

  async function showMore(): Promise<void> {
    const firstNew = limit;
    limit += PAGE_SIZE;
    await tick();
    list?.children[firstNew]?.querySelector<HTMLElement>('a, button, input')?.focus();
  }
</script>

<ul class="bare {look}" bind:this={list}>
  {#each items.slice(0, limit) as item (key(item))}{@render row(item)}{/each}
</ul>
{#if items.length > limit}
  <p><button onclick={showMore}>Show more ({(items.length - limit).toLocaleString('en')} left)</button></p>
{/if}
