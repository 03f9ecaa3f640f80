<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { IncomingFile } from '../../browser/client-types.ts';
  import { pickedFiles } from './incoming-files.ts';

  interface Props {
    onpick: (files: IncomingFile[]) => unknown;
    takes?: 'files' | 'folder';
    children: Snippet;
  }

  const { onpick, takes = 'files', children }: Props = $props();

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = pickedFiles(input.files ?? []);
    // So that picking the same file again is a change too.
    input.value = '';
    if (files.length) onpick(files);
  }
</script>

<label class="button">
  {@render children()}
  <input type="file" multiple={takes === 'files'} webkitdirectory={takes === 'folder'} onchange={pick} />
</label>

<style>
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    opacity: 0;
    font-size: 0;
    cursor: pointer;
  }
</style>
