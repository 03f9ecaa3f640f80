<!-- @component Trouble and news that outlast a moment, each with what to do about it. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { describeFailure } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import { listPolicies, overruling } from '../library/listing.ts';
  import { removeWithUndo } from '../library/removal.ts';
  import Sought from '../pins/Sought.svelte';
  import { counted } from '../wording.ts';
  import { keepFocusInView } from './focus.ts';
  import Icon from './Icon.svelte';
  import Paged from './Paged.svelte';

  const MIXED = 'The fictional sample policies answer too, and could be taken for your own.';
  const page = getPage();
  const { client, conversation, engine, intake, reader } = page;
  const { models, hasUpdate, documents, policies, publishedAt, sampleFiles, indexing } = $derived(engine.current);
  const samples = $derived(documents.filter(({ file }) => sampleFiles.includes(file)));
  const isMixed = $derived(samples.length > 0 && samples.length < documents.length && !indexing);
  const hiding = $derived(publishedAt ? listPolicies({ documents, policies }).flatMap(overruling) : []);
  const hidingNotice = $derived(
    hiding.length > 1
      ? `${hiding.length} of your own files hide published policies, and answer in their place. The library marks them.`
      : `Your own ${hiding[0]?.file} hides the published policy, and answers in its place.`,
  );
  const dismissed = new SvelteSet<string>();
  const notices = $derived(
    [...new Set(engine.current.notices.map(describeFailure))].filter((notice) => !dismissed.has(notice)),
  );

  function update(): void {
    conversation.remember({ isReloading: true });
    client.applyUpdate();
  }
</script>

{#snippet dismiss(onclick: () => void)}
  <button class="quiet" aria-label="Dismiss" {onclick}><Icon name="close" /></button>
{/snippet}

<div aria-live="polite">
  <Sought />
  {#if models.phase === 'failed'}
    <div class="strip danger" data-notice {@attach keepFocusInView}>
      <p class="grow">{describeFailure(models.failure)}</p>
      <button onclick={() => client.retry()}>Try again</button>
    </div>
  {/if}
  {#each notices as notice (notice)}
    <div class="strip caution" data-notice {@attach keepFocusInView}>
      <p class="grow">{notice}</p>
      {#if models.phase !== 'failed' && /try again/i.test(notice)}
        <button onclick={() => client.retry()}>Try again</button>
      {/if}
      {@render dismiss(() => dismissed.add(notice))}
    </div>
  {/each}
  {#if isMixed && !dismissed.has(MIXED)}
    <div class="strip news" {@attach keepFocusInView}>
      <p class="grow">{MIXED}</p>
      <button onclick={() => removeWithUndo(page, samples)}>Remove the samples</button>
      {@render dismiss(() => dismissed.add(MIXED))}
    </div>
  {/if}
  {#if hiding.length && !dismissed.has(hidingNotice)}
    <div class="strip caution" data-notice {@attach keepFocusInView}>
      <p class="grow">{hidingNotice}</p>
      <button onclick={() => removeWithUndo(page, hiding)}>Remove mine</button>
      {@render dismiss(() => dismissed.add(hidingNotice))}
    </div>
  {/if}
  {#if hasUpdate}
    <div class="strip news">
      <p class="grow">A newer edition of this site is ready. Your own documents and saved threads stay.</p>
      <button onclick={update}>Update now</button>
    </div>
  {/if}
</div>

{#if intake.problems.length}
  <div class="strip caution problems" data-notice {@attach keepFocusInView}>
    <div class="grow stack tight">
      <strong>{counted(intake.problems.length, 'file needs', 'files need')} your attention</strong>
      <Paged items={intake.problems} class="stack tight">
        {#snippet row({ file, text, wasAdded })}
          <li>
            {#if wasAdded}
              <button class="link" onclick={() => reader.openDocument(file)}>{file}</button> was added.
            {:else}
              <strong>{file}</strong> was not added.
            {/if}
            {text}
          </li>
        {/snippet}
      </Paged>
    </div>
    {@render dismiss(() => intake.dismissProblems())}
  </div>
{/if}

<style>
  .caution {
    background: var(--caution-wash);
  }

  .danger {
    background: var(--danger-wash);
  }

  .news {
    background: var(--accent-wash);
  }

  .problems {
    align-items: start;
    padding-block: 0.625rem;
  }
</style>
