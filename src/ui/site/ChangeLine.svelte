<script lang="ts">
  import { getPage } from '../context.ts';
  import { breadcrumb, calendarDay } from '../wording.ts';
  import { policyOf } from '../library/standings.ts';
  import type { ChangeLine } from './change-lines.ts';

  const { line }: { line: ChangeLine } = $props();
  const { client, engine, reader } = getPage();
  const { file, section = '', summary, text, was } = $derived(line);
  const title = $derived(engine.current.documents.find((document) => document.file === file)?.title);
  const version = $derived(
    policyOf(engine.current.policies, file ?? '')?.versions.find((other) => other.file === file),
  );

  async function show(file: string): Promise<void> {
    const clause = (await client.getDocument(file))?.clauses.find(({ plain }) => plain === text);
    reader.open({ file, highlights: clause ? [{ start: clause.start, end: clause.end }] : [] });
  }
</script>

<li>
  {#if file && title}
    <button class="link" onclick={() => show(file)}>{breadcrumb(title, section)}</button>
    {#if version?.standing === 'future' && version.effectiveDate}
      <span class="tag caution">From {calendarDay(version.effectiveDate)}</span>
    {/if}
  {/if}
  {#if summary}<p>{summary}</p>{:else}<p class="clause">{text}</p>{/if}
  {#if was}<p class="faint">It said: {was}</p>{/if}
</li>

<style>
  .clause {
    font: 1rem/1.5 var(--serif);
  }
</style>
