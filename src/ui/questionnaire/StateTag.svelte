<script lang="ts">
  import type { State } from '../../core/questionnaires/findings.ts';

  const { state }: { state: State } = $props();
</script>

<span class={['tag', { good: state === 'found', caution: state === 'check' }]}>{state}</span>
