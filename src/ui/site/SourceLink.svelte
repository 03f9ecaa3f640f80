<!-- @component A link to the organisation's own page for a published file, if the publisher has said where that is. -->
<script lang="ts">
  import { sourceUrlOf } from '../../core/library/source-url.ts';
  import { getPage } from '../context.ts';

  const { file }: { file: string } = $props();
  const { engine } = getPage();
  const { documents, publisher } = $derived(engine.current);
  const isPublished = $derived(documents.some((other) => other.file === file && other.provenance === 'publisher'));
  const href = $derived(isPublished ? sourceUrlOf(publisher, file) : undefined);
</script>

{#if href}<a {href} target="_blank" rel="noopener noreferrer">Open the original page</a>{/if}
