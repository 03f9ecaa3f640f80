<script lang="ts">
  import type { Snippet } from 'svelte';
  import { LIMITS } from '../../core/limits.ts';
  import { getPage } from '../context.ts';
  import { hasTouchKeyboard } from '../shell/focus.ts';
  import Icon from '../shell/Icon.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import { describeScope } from './scope.ts';

  const { children }: { children: Snippet } = $props();
  const { conversation, engine, messages } = getPage();
  const id = $props.id();
  const limit = LIMITS.questionCharacters.toLocaleString('en');
  const TOO_LONG = `The question is over the limit of ${limit} characters. Shorten it.`;

  let box: HTMLTextAreaElement;
  let isChoosingScope = $state(false);
  const isTooLong = $derived(conversation.draft.trim().length > LIMITS.questionCharacters);
  const scope = $derived(describeScope(conversation.scope, engine.current.policies));

  export function focus(): void {
    box.focus({ preventScroll: conversation.exchanges.length > 0 });
  }

  function submit(event: Event): void {
    event.preventDefault();
    const question = conversation.draft.trim();
    if (!question) return focus();
    if (isTooLong) return messages.announce(TOO_LONG);
    conversation.draft = '';
    if (hasTouchKeyboard()) box.blur();
    else focus();
    void conversation.ask(question);
  }

  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) submit(event);
  }

  function clearScope(): void {
    conversation.clearScope();
    focus();
  }
</script>

<form onsubmit={submit}>
  <textarea
    rows="1"
    aria-label="Ask a question"
    aria-keyshortcuts="Control+K Meta+K"
    aria-invalid={isTooLong}
    aria-describedby={isTooLong ? id : undefined}
    placeholder={conversation.exchanges.length ? 'Ask another question' : 'Ask a question'}
    enterkeyhint="send"
    autocomplete="off"
    spellcheck="false"
    bind:this={box}
    bind:value={conversation.draft}
    onkeydown={submitOnEnter}></textarea>
  {#if isTooLong}<p {id} class="note danger">{TOO_LONG}</p>{/if}
  <div class="controls">
    {#if engine.current.documents.length}
      <button
        type="button"
        class={['quiet scope', { narrowed: scope }]}
        aria-haspopup="dialog"
        onclick={() => (isChoosingScope = true)}
      >
        <Icon name="filter" /><span class="one-line">
          <span class="unseen">Where to look: </span>{#if scope}{scope}{:else}All policies <span class="wide-only">
              in force
            </span>{/if}
        </span>
      </button>
    {/if}
    {#if scope}
      <button type="button" class="quiet" aria-label="Look everywhere" onclick={clearScope}>
        <Icon name="close" />
      </button>
    {/if}
    <span class="ending">{@render children()}<button class="primary">Ask</button></span>
  </div>
</form>

{#if isChoosingScope}<Lazy
    load={() => import('./ScopePicker.svelte')}
    props={{ onclose: () => (isChoosingScope = false) }}
  />{/if}

<style>
  form {
    padding: 0.5rem;
    border: 1px solid var(--edge);
    border-radius: 0.875rem;
    background: var(--sheet);
    box-shadow: var(--lift);
  }

  form:has(textarea:focus) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  textarea {
    display: block;
    width: 100%;
    max-height: 30dvh;
    padding: 0.5rem;
    border: 0;
    outline: none;
    background: none;
    font-size: 1.0625rem;
    resize: none;
    field-sizing: content;
  }

  .controls {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    margin-top: 0.25rem;
  }

  .scope {
    min-width: 0;
  }

  .narrowed {
    background: var(--accent-wash);
    color: var(--accent);
  }

  .ending {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    margin-inline-start: auto;
  }

  .primary {
    padding-inline: 1.25rem;
  }
</style>
