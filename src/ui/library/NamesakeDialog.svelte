<script lang="ts">
  import Modal from '../shell/Modal.svelte';
  import { counted } from '../wording.ts';
  import type { Namesakes } from './intake.svelte.ts';

  const SHOWN_FILES = 6;
  const { namesakes }: { namesakes: Namesakes } = $props();
  const { files, choose } = $derived(namesakes);
</script>

<Modal title="Replace, or keep both?" oncancel={() => choose('skip')}>
  <p>The library already has {files.length > 1 ? 'other files under these names' : 'another file under this name'}:</p>
  <ul>
    {#each files.slice(0, SHOWN_FILES) as file, index (index)}<li>{file}</li>{/each}
    {#if files.length > SHOWN_FILES}<li>and {counted(files.length - SHOWN_FILES, 'other')}</li>{/if}
  </ul>
  <p class="faint">
    A new version answers from its effective date, or at once if it has none. The old one stays, so you can see what
    changed. Replacing deletes the old one.
  </p>
  <div class="row">
    <button class="primary" onclick={() => choose('new-version')}>Keep as a new version</button>
    <button onclick={() => choose('replace')}>Replace</button>
    <button class="quiet" onclick={() => choose('skip')}>Skip</button>
  </div>
</Modal>
