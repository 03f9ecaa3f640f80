<!-- @component List items for the hosts that the chosen writer lets the page contact. -->
<script lang="ts">
  import { hostsOf } from '../../browser/writer/choice.ts';
  import { getPage } from '../context.ts';

  const { writing } = getPage();
  const hosts = $derived(hostsOf(writing.choice).filter((host) => host !== 'data:'));
</script>

{#if hosts.length}
  <li>
    <strong>{hosts.map((host) => host.replace(/^\w+:\/\//, '')).join(', ')}</strong>,
    {#if writing.choice.source === 'server'}
      the model server on this machine that you chose. It is sent each question, with the passages found for it.
    {:else}
      for the files of the language model that you chose. They are sent no question and no document.
    {/if}
  </li>
{/if}
