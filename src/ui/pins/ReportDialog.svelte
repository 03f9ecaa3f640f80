<!-- @component A message about a miss, for the user to read, change and send. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf, subjectOf, type Miss } from '../../core/pins/misses.ts';
  import { contactLinks } from '../answer/contact-links.ts';
  import { getPage } from '../context.ts';
  import CopyButton from '../shell/CopyButton.svelte';
  import Modal from '../shell/Modal.svelte';
  import { mailLink } from './miss.ts';

  const props: { miss: Miss; onclose: () => void } = $props();
  const { miss, onclose } = untrack(() => ({ ...props }));
  const { engine, pins } = getPage();
  const { help } = $derived(engine.current.publisher);
  let message = $state(messageOf(miss));
  const link = $derived(mailLink(help, subjectOf(miss), message));

  function seek(): void {
    pins.sought = miss.question;
    onclose();
  }
</script>

<Modal title={miss.kind === 'wrong' ? 'Report a wrong answer' : 'Ask a person'} oncancel={onclose}>
  <p>
    {#if help}
      {#each contactLinks(help) as { text, href }, index (index)}{#if href?.startsWith('http')}<a
            {href}
            target="_blank"
            rel="noreferrer"
          >
            {text}
          </a>{:else}{text}{/if}{/each}
    {:else}
      Copy this for whoever looks after the policies.
    {/if}
  </p>
  <label class="field">
    Message
    <textarea rows="9" bind:value={message}></textarea>
  </label>
  <p class="faint">Nothing is sent until you send it yourself.</p>
  <div class="row">
    {#if link}<a class="button" href={link}>Open in your mail program</a>{/if}
    <CopyButton label="Copy the message" text={() => message} />
    <button class="quiet" onclick={onclose}>Close</button>
  </div>
  <p class="faint">If you know which clause answers, you can <button class="link" onclick={seek}>pin it</button>.</p>
</Modal>
