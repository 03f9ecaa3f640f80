<script lang="ts">
  import AnswerBody from '../answer/AnswerBody.svelte';
  import type { Exchange } from './exchange.svelte.ts';

  const { exchange }: { exchange: Exchange } = $props();
</script>

<article class="stack" data-status={exchange.turn?.answer.status ?? 'working'}>
  <h2>{exchange.question}</h2>
  {#if exchange.turn}<AnswerBody turn={exchange.turn} />{/if}
</article>
