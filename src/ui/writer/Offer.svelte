<!-- @component Says once, after a first answer, that this device could write answers out, if it could. -->
<script lang="ts">
  import { readLocal, writeLocal } from '../../browser/web-storage.ts';
  import { probeGpu } from '../../browser/writer/gpu.ts';
  import { getPage } from '../context.ts';
  import { linkTo } from '../shell/route.ts';

  const KEY = 'writer-offered';
  const { writing, engine } = getPage();

  async function offer(): Promise<boolean> {
    if (readLocal(KEY) || writing.choice.source !== 'none' || engine.current.publisher.writer === false) return false;
    writeLocal(KEY, 'yes');
    const gpu = await probeGpu();
    return Boolean(gpu && !gpu.isSoftware);
  }

  // In the markup it would run again at each change of the engine's state, and find that it had already been said.
  const offered = offer();
</script>

{#await offered then canWrite}
  {#if canWrite}
    <p class="faint screen-only">
      This device can also pick out the paragraph that answers, after a download.
      <a href={linkTo('settings')}>See written answers in Settings</a>
    </p>
  {/if}
{/await}
