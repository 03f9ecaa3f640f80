<!-- @component The way back to the publisher's policies while they are locked. -->
<script lang="ts">
  import type { Lock } from '../../browser/engine/pack-lock.ts';
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import { SIGN_IN_FILE } from '../../core/packs/site.ts';
  import { getPage } from '../context.ts';
  import { takeFocus } from '../shell/focus.ts';

  const { lock }: { lock: Lock } = $props();
  const { client, messages } = getPage();
  let passphrase = $state('');
  let stays = $state(true);
  let isTrying = $state(false);
  let problem = $state('');

  async function unlock(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isTrying) return;
    [isTrying, problem] = [true, ''];
    try {
      if (await client.unlock(passphrase, stays)) messages.announce('The policies are unlocked.');
      else problem = 'That passphrase does not fit. It may have been changed; ask whoever gave you this address.';
    } catch (error) {
      problem = describeFailure(toFailure(error));
    }
    isTrying = false;
  }
</script>

{#if lock === 'sign-in'}
  <div class="strip locked" data-notice>
    <p class="grow">
      <strong>The policies are locked,</strong> because this site no longer lets this browser in. Your own documents are still
      here.
    </p>
    <a class="button" href={SIGN_IN_FILE}>Sign in</a>
    <button onclick={() => client.retry()}>Try again</button>
  </div>
{:else}
  <form class="strip locked" onsubmit={unlock}>
    <div class="stack tight">
      <p><strong>These policies are for staff only.</strong> Unlock them to ask a question.</p>
      <div class="row fields">
        <label class="field grow">
          Passphrase
          <input type="password" bind:value={passphrase} required autocomplete="current-password" {@attach takeFocus} />
        </label>
        <button class="primary">Unlock</button>
      </div>
      <label class="choice"><input type="checkbox" bind:checked={stays} />Remember it on this device</label>
      <p class="faint" role="status">{isTrying ? 'Unlocking…' : ''}</p>
      {#if problem}<p class="note danger" role="alert">{problem}</p>{/if}
    </div>
  </form>
{/if}

<style>
  .locked {
    padding-block: 0.75rem;
    background: var(--caution-wash);
  }

  form > div {
    width: min(100%, 30rem);
    margin-inline: auto;
  }

  .fields {
    align-items: end;
  }

  [role='status']:empty {
    position: absolute;
  }
</style>
