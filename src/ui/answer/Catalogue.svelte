<script lang="ts">
  import type { Answer } from '../../core/answers/types.ts';
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';

  const { policies }: { policies: Answer['catalogue'] } = $props();
  const { reader } = getPage();
</script>

<div class="card stack">
  <Paged items={policies} key={({ file }) => file} class="stack tight">
    {#snippet row({ file, title, category })}
      <li class="row">
        <button class="link" onclick={() => reader.openDocument(file)}>{title}</button>
        {#if category}<span class="tag">{category}</span>{/if}
      </li>
    {/snippet}
  </Paged>
</div>
