<!-- @component One of an answer's notes. A note that ends by naming a version leads to what changed in it. -->
<script lang="ts">
  import { getPage } from '../context.ts';
  import { policyOf } from '../library/standings.ts';
  import { calendarDay } from '../wording.ts';

  const { note }: { note: string } = $props();
  const { engine, reader } = getPage();
  const [, statement = '', file = ''] = $derived(/^(.*?): (.+)\.$/.exec(note) ?? []);
  const namesVersion = $derived((policyOf(engine.current.policies, file)?.versions.length ?? 0) > 1);
</script>

<p class="note">
  {#if namesVersion}
    {statement.replace(/\d{4}-\d\d-\d\d/, (day) => calendarDay(day))}:
    <button class="link" onclick={() => reader.openDocument(file, 'versions')}>{file}</button>
  {:else}
    {note}
  {/if}
</p>
