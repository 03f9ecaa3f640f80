<script lang="ts">
  import type { Standing } from '../../core/versions/types.ts';
  import { STANDING_LABELS } from './standings.ts';

  const { standing }: { standing: Standing } = $props();
</script>

<span class={['tag', { good: standing === 'in-force', caution: standing === 'unordered' }]}>
  {STANDING_LABELS[standing]}
</span>
