<script lang="ts">
  import { ProvisoError } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import Icon from './Icon.svelte';

  const { label, text, icon = 'copy' }: { label: string; text: () => string; icon?: 'copy' | 'link' } = $props();
  const { messages } = getPage();
  let isCopied = $state(false);

  /** Plain HTTP has no navigator.clipboard, but still has the copy command. */
  function copyByCommand(content: string): void {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', content);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const isDone = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    if (!isDone) throw new ProvisoError('unexpected', 'The browser would not copy.', 'Select the text and copy it.');
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      copyByCommand(text());
    }
    isCopied = true;
    messages.announce('Copied.');
  }
</script>

<button class="quiet" onclick={() => messages.attempt(copy)} onblur={() => (isCopied = false)}>
  <Icon name={isCopied ? 'check' : icon} /><span class={{ 'wide-only': icon === 'link' }}>
    {isCopied ? 'Copied' : label}
  </span>
</button>
