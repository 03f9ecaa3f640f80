<script lang="ts">
  import { inlineRuns } from './inline-runs.ts';

  const { source, plain }: { source: string; plain: string } = $props();
</script>

{#each inlineRuns(source, plain) as { text, href, isStrong, isEmphasised }, index (index)}
  {#if href && text.trim()}
    <a {href} title={href} target="_blank" rel="noopener noreferrer">{text}</a>
  {:else if isStrong || isEmphasised}
    <svelte:element this={isStrong ? 'strong' : 'em'}>{text}</svelte:element>
  {:else}{text}{/if}
{/each}
