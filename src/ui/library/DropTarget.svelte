<!-- @component Takes files and folders dropped anywhere on the page. -->
<script lang="ts">
  import { getPage } from '../context.ts';
  import { droppedFiles } from './incoming-files.ts';

  const { intake, messages } = getPage();
  /** Each element under the pointer reports entering and leaving. */
  let depth = $state(0);
  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function drop(event: DragEvent): void {
    const { dataTransfer } = event;
    depth = 0;
    // A view may have taken the file for itself.
    if (!dataTransfer || !carriesFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    void messages.attempt(async () => intake.add(await droppedFiles(dataTransfer)));
  }
</script>

<svelte:window
  ondragenter={(event) => carriesFiles(event) && depth++}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => carriesFiles(event) && event.preventDefault()}
  ondrop={drop}
/>

{#if depth}<div aria-hidden="true">Drop to add. Nothing is uploaded.</div>{/if}

<style>
  div {
    display: grid;
    position: fixed;
    z-index: 4;
    inset: 0.75rem;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 1rem;
    background: color-mix(in srgb, var(--accent-wash) 94%, transparent);
    font: 600 1.5rem var(--serif);
    text-align: center;
    pointer-events: none;
  }
</style>
