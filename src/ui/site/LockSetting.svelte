<script lang="ts">
  import { getPage } from '../context.ts';

  const { client, engine, messages } = getPage();
</script>

{#if client.hasPassphrase && !engine.current.lock}
  <div class="stack">
    <h2>Staff only</h2>
    <p class="faint">
      Locking makes this device forget the passphrase. Saved threads keep the clauses that they quote.
    </p>
    <p><button onclick={() => messages.attempt(() => client.lock())}>Lock the policies</button></p>
  </div>
{/if}

<style>
  div {
    padding-block: 1.25rem;
  }
</style>
