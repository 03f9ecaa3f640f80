<script lang="ts">
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';
  import { calendarDay } from '../wording.ts';
  import { changeLines } from './change-lines.ts';
  import ChangeLine from './ChangeLine.svelte';

  const { engine } = getPage();
</script>

<div class="view stack loose">
  <h1>What changed</h1>
  {#each engine.current.changeLog as release (release.at)}
    <div class="stack">
      <h2>Published {calendarDay(Date.parse(release.at))}</h2>
      <Paged items={changeLines(release)} class="bare stack">
        {#snippet row(line)}<ChangeLine {line} />{/snippet}
      </Paged>
    </div>
  {:else}
    <p class="faint">No change is on record.</p>
  {/each}
</div>
