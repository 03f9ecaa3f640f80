<script lang="ts">
  import type { Turn } from '../../browser/client-types.ts';
  import type { RetrievedPassage, Status } from '../../core/answers/types.ts';
  import { isCited } from '../answer/sources.ts';
  import { getPage } from '../context.ts';
  import { breadcrumb } from '../wording.ts';
  import WritingTrace from '../writer/WritingTrace.svelte';
  import Diagram from './Diagram.svelte';

  const { turn }: { turn: Turn } = $props();
  const { reader } = getPage();
  const { answer, steps, scope, sourceHashes } = $derived(turn);
  const groups = $derived([
    { name: 'Cited', passages: answer.passages.filter((passage) => isCited(answer, passage)) },
    { name: 'Retrieved, not cited', passages: answer.passages.filter((passage) => !isCited(answer, passage)) },
  ]);
  const GRADES: Record<Status, string> = {
    answered: 'Answered',
    partial: 'Answered in part',
    refused: 'Refused',
    failed: 'Not graded',
  };

  function open({ file, span }: RetrievedPassage): void {
    reader.open({ file, highlights: [{ ...span, isSecondary: true }], hash: sourceHashes[file] });
  }
</script>

<div class="trace stack screen-only" {@attach (trace) => trace.scrollIntoView({ block: 'nearest' })}>
  <Diagram {steps} />
  <dl class="facts">
    <dt>Grade</dt>
    <dd>{answer.unsure ? 'Unsure' : GRADES[answer.status]}, at {scope.strictness} strictness</dd>
    {#each answer.parts as { question, confidence }, index (index)}
      <dt>{answer.parts.length > 1 ? `Part ${index + 1}` : 'Read as'}</dt>
      <dd>
        {question} <span class="faint">({Math.round(confidence * 100)}% likely that the quotes answer)</span>
      </dd>
    {/each}
    {#if answer.categories.length}
      <dt>Categories</dt>
      <dd>{answer.categories.join(', ')}</dd>
    {/if}
    {#if !answer.prose}
      <dt>Token budget</dt>
      <dd>None, since no language model took part</dd>
    {/if}
  </dl>
  {#if answer.prose}<WritingTrace prose={answer.prose} />{/if}
  {#each groups.filter(({ passages }) => passages.length) as { name, passages } (name)}
    <table>
      <thead>
        <tr><th scope="col">{name}</th><th scope="col">Similarity</th><th scope="col">Reranker</th></tr>
      </thead>
      <tbody>
        {#each passages as passage (passage)}
          <tr>
            <td>
              <button class="link" onclick={() => open(passage)}>{breadcrumb(passage.title, passage.section)}</button>
            </td>
            <td>{passage.similarity.toFixed(2)}</td>
            <td>{passage.logit?.toFixed(1) ?? 'not read'}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/each}
</div>

<style>
  .trace {
    scroll-margin-top: 5rem;
    gap: 1rem;
    font-size: var(--small);
  }

  tr > * {
    padding-inline: 0;
    line-height: 1.5rem;
  }

  tr > * + * {
    width: 5rem;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
