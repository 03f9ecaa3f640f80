<script lang="ts">
  import { tick } from 'svelte';
  import { getPage } from '../context.ts';
  import { download } from '../shell/download.ts';
  import { onSingleClick } from '../shell/single-click.ts';
  import { linkTo } from '../shell/route.ts';
  import { calendarDay, counted, factLine } from '../wording.ts';
  import { threadFileName, threadMarkdown } from './markdown.ts';
  import type { Match } from './search.ts';
  import type { ListedThread } from './threads.svelte.ts';

  interface Props {
    thread: ListedThread;
    match?: Match;
    onrename: (title: string) => void;
    ondelete: () => void;
  }

  const { thread, match, onrename, ondelete }: Props = $props();
  const { conversation } = getPage();
  let newTitle = $state<string>();
  let renameButton = $state<HTMLElement>();

  async function stopRenaming(): Promise<void> {
    newTitle = undefined;
    await tick();
    renameButton?.focus();
  }

  function rename(event: Event): void {
    event.preventDefault();
    if (newTitle?.trim()) onrename(newTitle.trim());
    void stopRenaming();
  }

  function selectAll(input: HTMLInputElement): void {
    input.focus();
    input.select();
  }
</script>

<li class="row">
  {#if newTitle === undefined}
    <div class="grow">
      <a href={linkTo('questions')} onclick={() => conversation.open(thread.id, match?.turnId)}>{thread.title}</a>
      {#if match?.line}<p class="match">{match.line}</p>{/if}
      <p class="faint">
        {factLine(
          thread.turns.length && counted(thread.turns.length, 'question'),
          thread.waiting && `${thread.waiting} waiting for an answer`,
          calendarDay(thread.updatedAt),
        )}
      </p>
    </div>
    <div role="group" aria-label={thread.title}>
      <button class="quiet" bind:this={renameButton} onclick={() => (newTitle = thread.title)}>Rename</button>
      <button class="quiet" onclick={() => download(threadFileName(thread), new Blob([threadMarkdown(thread)]))}>
        Export
      </button>
      <button class="quiet" onclick={onSingleClick(ondelete)}>Delete</button>
    </div>
  {:else}
    <form class="row grow" onsubmit={rename}>
      <input
        class="grow"
        aria-label="Title"
        autocomplete="off"
        bind:value={newTitle}
        onkeydown={({ key }) => key === 'Escape' && stopRenaming()}
        {@attach selectAll}
      />
      <button class="primary">Save</button>
      <button type="button" class="quiet" onclick={stopRenaming}>Cancel</button>
    </form>
  {/if}
</li>

<style>
  .grow {
    flex-basis: 16rem;
  }

  a {
    display: inline-block;
    max-width: 100%;
    color: var(--ink);
    font-weight: 600;
    text-decoration: none;
  }

  .match {
    font-size: var(--small);
  }

  a:hover {
    text-decoration: underline;
  }

  [role='group'] {
    margin-inline: -0.5rem;
  }
</style>
