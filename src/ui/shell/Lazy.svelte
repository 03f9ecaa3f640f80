<!-- @component Shows a component whose code is fetched only when it is first needed. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await load() then { default: Loaded }}
  <Loaded {...props} />
{:catch}
  <p class="note danger" role="alert">
    This part of the page could not be fetched. Check your connection, then reload.
  </p>
{/await}
