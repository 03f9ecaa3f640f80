<!-- @component Says once, after a first answer, whether this device could write answers out. -->
<script lang="ts">
  import { readLocal, writeLocal } from '../../browser/web-storage.ts';
  import { probeGpu } from '../../browser/writer/gpu.ts';
  import { getPage } from '../context.ts';
  import { linkTo } from '../shell/route.ts';

  const KEY = 'writer-offered';
  const { writing, engine } = getPage();

  async function offer(): Promise<'gpu' | 'no-gpu' | undefined> {
    if (readLocal(KEY) || writing.choice.source !== 'none' || engine.current.publisher.writer === false) return;
    writeLocal(KEY, 'yes');
    const gpu = await probeGpu();
    return gpu && !gpu.isSoftware ? 'gpu' : 'no-gpu';
  }

  // In the markup it would run again at each change of the engine's state, and find that it had already been said.
  const offered = offer();
</script>

{#await offered then kind}
  {#if kind === 'gpu'}
    <p class="faint screen-only">
      This device can also put answers into plain sentences, after a download.
      <a href={linkTo('settings')}>See written answers in Settings</a>
    </p>
  {:else if kind}
    <p class="faint screen-only">
      This browser offers no graphics processor that a language model could use, so answers come as quotes alone.
      Nothing else changes.
    </p>
  {/if}
{/await}
