<script lang="ts">
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import Paged from '../shell/Paged.svelte';
  import { linkTo } from '../shell/route.ts';
  import { counted } from '../wording.ts';
  import { matchIn } from './search.ts';
  import Tally from './Tally.svelte';
  import ThreadRow from './ThreadRow.svelte';

  const { conversation, messages, preferences, threads } = getPage();
  let isLoaded = $state(false);
  let search = $state('');
  const listed = $derived(isLoaded ? threads.list() : []);
  const isSaving = $derived(preferences.threads.value === 'saved');
  const found = $derived(
    listed.map((thread) => ({ thread, match: matchIn(thread, search) })).filter(({ match }) => match),
  );

  async function remove(id: string): Promise<void> {
    const undo = await threads.remove(id);
    if (id === conversation.threadId) conversation.startNew();
    messages.show({ text: 'Deleted the thread.', undo, isRemoval: true });
  }

  void messages.attempt(() => threads.loadAll().finally(() => (isLoaded = true)));
</script>

<div class="view stack">
  <div class="row">
    <h1 class="grow">Threads</h1>
    <a class="button" href={linkTo('questions')} onclick={() => conversation.startNew()}>
      <Icon name="add" />New thread
    </a>
  </div>
  {#if !isSaving}
    <p class="note">
      New questions are not saved on this computer. <a href={linkTo('settings')}>Settings</a> can change that.
    </p>
  {/if}
  {#if listed.length}
    <Tally turns={listed.flatMap(({ turns }) => turns)} />
    <input type="search" aria-label="Search threads" placeholder="Search questions and answers" bind:value={search} />
    <p class="faint" role="status">{search.trim() ? `${found.length} of ` : ''}{counted(listed.length, 'thread')}</p>
    <Paged items={found} key={({ thread }) => thread.id}>
      {#snippet row({ thread, match })}
        <ThreadRow
          {thread}
          {match}
          onrename={(title) => messages.attempt(() => threads.rename(thread.id, title))}
          ondelete={() => messages.attempt(() => remove(thread.id))}
        />
      {/snippet}
    </Paged>
  {:else if isLoaded}
    <p>There are no threads yet. A thread begins with your first question.</p>
  {/if}
</div>
