<script lang="ts">
  import type { Prose } from '../../core/answers/types.ts';
  import { FIRST_WRITING_STEP, WRITING_GRAPH } from '../../core/writing/graph.ts';
  import Diagram from '../trace/Diagram.svelte';
  import { counted, factLine } from '../wording.ts';

  const { prose }: { prose: Prose } = $props();
  const { steps, budget, sentences, withheld } = $derived(prose);
</script>

<Diagram graph={WRITING_GRAPH} first={FIRST_WRITING_STEP} label="Steps of the written answer" {steps} />
{#if budget}
  <dl class="facts">
    <dt>Prompt</dt>
    <dd>
      {factLine(
        `About ${budget.tokens.toLocaleString('en')} of ${counted(budget.limit, 'token')}`,
        counted(budget.passages, 'passage'),
        budget.droppedPassages && `${budget.droppedPassages} dropped to fit`,
        budget.turns && counted(budget.turns, 'earlier turn'),
      )}
    </dd>
    <dt>Sentences</dt>
    <dd>{sentences.length} shown, {withheld.length} withheld</dd>
  </dl>
{/if}
