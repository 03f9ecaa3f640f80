<script lang="ts">
  import { NO_WRITER } from '../../browser/writer/choice.ts';
  import { getPage } from '../context.ts';
  import DeviceModels from './DeviceModels.svelte';
  import ServerForm from './ServerForm.svelte';
  import Trial from './Trial.svelte';

  const { writing } = getPage();
  const { choice } = $derived(writing);
</script>

<div class="stack writer">
  <h2>Written answers</h2>
  <p>
    A language model can pick out the paragraph that answers, and say yes or no where it plainly does. Each sentence is
    checked against the clause that it cites, and withheld if it fails. The checks miss some mistakes, so the quotes
    always stay.
  </p>
  {#if writing.isOn}
    <div class="row note">
      <p class="grow">
        <strong>On:</strong>
        {#if choice.source === 'server'}the server at {choice.address}{:else if choice.source === 'webllm'}{choice.model
            .name}, on this device{/if}
      </p>
      <button onclick={() => writing.choose(NO_WRITER)}>Turn off</button>
    </div>
  {/if}
  <DeviceModels />
  <ServerForm />
  {#if writing.isOn}
    <Trial />
  {/if}
</div>

<style>
  .writer :global(h3) {
    margin-top: 0.75rem;
  }
</style>
