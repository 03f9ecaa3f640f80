<script lang="ts">
  import { getPage } from '../context.ts';
  import { keepFocusInView, takeFocus } from './focus.ts';
  import Icon from './Icon.svelte';
  import type { Toast } from './messages.svelte.ts';
  import { onSingleClick } from './single-click.ts';

  const NEWS_MILLISECONDS = 6000;
  const { messages } = getPage();

  const isNews = ({ undo, isFailure }: Toast): boolean => !undo && !isFailure;
  const dismiss = (): void => messages.dismiss();

  // Plain news goes by itself. A failure or an Undo waits for the reader.
  $effect(() => {
    const { toast } = messages;
    if (!toast || !isNews(toast)) return;
    const timer = setTimeout(dismiss, NEWS_MILLISECONDS);
    return () => clearTimeout(timer);
  });
</script>

<div class="unseen screen-only" aria-live="polite" data-announcements>
  {#each messages.announcements as announcement (announcement)}<p>{announcement.text}</p>{/each}
</div>

{#if messages.toast}
  {const toast = $derived(messages.toast)}
  {#key toast}
    <section
      class={['toast card screen-only', { failure: toast.isFailure, news: isNews(toast) }]}
      aria-label="Message"
      {@attach keepFocusInView}
    >
      <p>{toast.text}</p>
      {#if toast.undo}
        <button onclick={onSingleClick(() => messages.undo())} {@attach toast.isRemoval && takeFocus}>Undo</button>
      {/if}
      {#if !isNews(toast)}<button class="quiet" aria-label="Dismiss" onclick={dismiss}>
          <Icon name="close" />
        </button>{/if}
    </section>
  {/key}
{/if}

<style>
  .toast {
    display: flex;
    position: fixed;
    z-index: 3;
    inset: 0.35rem 0 auto;
    align-items: center;
    gap: 0.75rem;
    width: fit-content;
    max-width: min(100% - 1.5rem, 36rem);
    margin-inline: auto;
    padding: 0.5rem 0.5rem 0.5rem 1rem;
    border-color: var(--edge);
    box-shadow: var(--lift);
    font-size: var(--small);
  }

  @media (width < 70rem) {
    .toast {
      inset: auto 0 2.5rem;
    }
  }

  p {
    min-width: 0;
  }

  .news {
    inset: 0.5rem 0 auto;
    padding-inline: 1rem;
    pointer-events: none;
  }

  /* In the header, between the views and Add documents. */
  @media (width >= 70rem) {
    .toast {
      inset-inline: 31rem 12.5rem;
      max-width: min(100% - 43.5rem, 36rem);
    }
  }

  .failure {
    background: var(--danger-wash);
  }
</style>
