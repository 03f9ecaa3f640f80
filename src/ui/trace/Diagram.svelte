<script lang="ts">
  import { FIRST_STEP, GRAPH } from '../../core/answers/graph.ts';
  import { duration } from '../wording.ts';
  import { layOut } from './layout.ts';

  interface Props {
    steps: { step: string; milliseconds: number }[];
    runningStep?: string;
    graph?: Record<string, { label: string; next: readonly string[] }>;
    first?: string;
    label?: string;
  }

  const { steps, runningStep, graph = GRAPH, first = FIRST_STEP, label = 'Steps' }: Props = $props();
  const { cells, edges, rows, columns } = $derived(layOut(graph, first));
  const timeOf = (name: string): number | undefined => steps.find(({ step }) => step === name)?.milliseconds;
  const isReached = (name: string): boolean => name === runningStep || timeOf(name) !== undefined;

  function centreOf(step: string): string {
    const { row = 0, column = 0 } = cells.get(step) ?? {};
    return `${column + 0.5},${row + 0.5}`;
  }
</script>

<div class="diagram">
  <svg viewBox="0 0 {columns} {rows}" preserveAspectRatio="none" aria-hidden="true">
    {#each edges as [from, to] (from + to)}
      <polyline points="{centreOf(from)} {centreOf(to)}" class={{ taken: isReached(from) && isReached(to) }} />
    {/each}
  </svg>
  <ol class="bare" aria-label={label}>
    {#each cells as [name, { row, column }] (name)}
      {const time = $derived(timeOf(name))}
      <li
        class={{ done: time !== undefined }}
        aria-current={name === runningStep ? 'step' : undefined}
        style:grid-area="{row + 1} / {column + 1}"
      >
        <span>{graph[name]?.label}</span>
        {#if time !== undefined}
          <span class="time">{duration(time)}</span>
        {:else if name !== runningStep}
          <span class="unseen">(not taken)</span>
        {/if}
      </li>
    {/each}
  </ol>
</div>

<style>
  .diagram {
    position: relative;
    max-width: 40rem;
    margin-inline: -0.5rem;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  polyline {
    stroke: var(--edge);
    stroke-dasharray: 2 2;
    vector-effect: non-scaling-stroke;
  }

  .taken {
    stroke: var(--accent);
    stroke-width: 2;
    stroke-dasharray: none;
  }

  ol {
    display: grid;
    position: relative;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-rows: 1fr;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    align-content: center;
    justify-content: space-between;
    gap: 0 0.5rem;
    margin: 0.3rem 0.5rem;
    padding: 0.3rem 0.6rem;
    border: 1px dashed var(--edge);
    border-radius: 0.4rem;
    background: var(--paper);
    color: var(--faint);
    font-size: 0.8125rem;
    line-height: 1.35;
  }

  .done {
    border: 1px solid var(--accent);
    background: var(--accent-wash);
    color: var(--ink);
  }

  li[aria-current] {
    border: 1px solid var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  .time {
    color: var(--accent);
    font-variant-numeric: tabular-nums;
  }
</style>
