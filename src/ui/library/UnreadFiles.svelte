<!-- @component The user's files that could not be read, which refusals mention until they are mended or forgotten. -->
<script lang="ts">
  import { describeFailure } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import Paged from '../shell/Paged.svelte';
  import { counted } from '../wording.ts';

  const { client, engine, messages } = getPage();
  const { unread } = $derived(engine.current);

  async function forget(): Promise<void> {
    messages.show({ text: 'Forgot the unread files.', undo: await client.forgetUnread(), isRemoval: true });
  }
</script>

{#if unread.length}
  <details class="note caution" {@attach keepFocusInView}>
    <summary>{counted(unread.length, 'file')} could not be read</summary>
    <div class="stack">
      <Paged items={unread} key={({ file }) => file} class="stack tight">
        {#snippet row({ file, failure })}<li><strong>{file}</strong>: {describeFailure(failure)}</li>{/snippet}
      </Paged>
      <p class="row">
        <span class="grow">A refusal says so if one of these might hold the answer.</span>
        <button onclick={() => messages.attempt(forget)}>Forget these files</button>
      </p>
    </div>
  </details>
{/if}

<style>
  details {
    padding-block: 0.4rem;
  }

  summary {
    font-weight: 600;
  }

  .stack {
    padding-block: 0.375rem;
  }
</style>
