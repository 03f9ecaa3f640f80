<script lang="ts">
  import type { Answer } from '../../core/answers/types.ts';
  import type { Miss } from '../../core/pins/misses.ts';
  import type { Exchange } from '../ask/exchange.svelte.ts';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import { kindsOfMiss, missOf } from './miss.ts';

  const LABELS = { unanswered: 'Ask…', wrong: 'This is wrong' };
  const { exchange, answer }: { exchange: Exchange; answer: Answer } = $props();
  const { conversation } = getPage();
  const earlier = $derived(conversation.exchanges.filter(({ askedAt }) => askedAt < exchange.askedAt));
  const kinds = $derived(kindsOfMiss([...earlier.flatMap(({ turn }) => turn?.answer ?? []), answer]));
  let miss = $state.raw<Miss>();
</script>

{#each kinds as kind (kind)}
  <button class="quiet" aria-haspopup="dialog" onclick={() => (miss = missOf(kind, answer))}>
    <Icon name="mail" />{LABELS[kind]}
  </button>
{/each}
{#if miss}<Lazy load={() => import('./ReportDialog.svelte')} props={{ miss, onclose: () => (miss = undefined) }} />{/if}
