<script lang="ts">
  import type { Turn } from '../../browser/client-types.ts';
  import { duration } from '../wording.ts';
  import { statisticsOf } from './statistics.ts';

  const { turns }: { turns: Turn[] } = $props();
  const { questions, answered, refused, medianMilliseconds } = $derived(statisticsOf(turns));
</script>

<dl class="card">
  <div>
    <dt class="faint">Questions</dt>
    <dd>{questions}</dd>
  </div>
  <div>
    <dt class="faint">Answers</dt>
    <dd>{answered}</dd>
  </div>
  <div>
    <dt class="faint">Refusals</dt>
    <dd>{refused}</dd>
  </div>
  <div>
    <dt class="faint">Median time</dt>
    <dd>{medianMilliseconds === null ? '–' : duration(medianMilliseconds)}</dd>
  </div>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 0.5rem 1rem;
    padding-block: 0.75rem;
  }

  dd {
    font: 600 1.25rem var(--serif);
  }

  @media (width < 30rem) {
    dl {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
