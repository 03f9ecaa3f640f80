<script lang="ts">
  import { getPage } from '../context.ts';
  import Modal from '../shell/Modal.svelte';
  import { linkTo } from '../shell/route.ts';
  import WriterHosts from '../writer/WriterHosts.svelte';
  import StorageUsed from './StorageUsed.svelte';

  const { client, messages, preferences } = getPage();
  const policy = document.querySelector<HTMLMetaElement>('meta[http-equiv="Content-Security-Policy" i]')?.content;
  let isConfirming = $state(false);

  function erase(): void {
    isConfirming = false;
    void messages.attempt(() => client.erase());
  }
</script>

<div class="view stack loose">
  <div class="stack">
    <h1>Privacy</h1>
    <p>
      Your documents and questions are read on this device. Proviso has no account, no analytics and no server that
      answers, and a question never goes into a web address.
    </p>
  </div>

  <div class="stack">
    <h2>What may be contacted</h2>
    <ul>
      <li>
        <strong>{location.host}</strong>, for the page, the models, any published policies and their updates. Its host
        can see that you visited.
      </li>
      <WriterHosts />
    </ul>
    <p>Nothing else. A link in a document is followed only if you choose it, and its images are never fetched.</p>
    {#if policy}
      <details>
        <summary>The content security policy with which the browser enforces this</summary>
        <ul class="bare note">
          {#each policy.split(';') as directive, index (index)}<li><code>{directive}</code></li>{/each}
        </ul>
      </details>
    {/if}
  </div>

  <div class="stack">
    <h2>What is stored in this browser</h2>
    <dl class="facts">
      <dt>Documents</dt>
      <dd>
        Each original file, its text, the vectors for searching it, your corrections, and the names of files that could
        not be read (IndexedDB).
      </dd>
      <dt>Questionnaires</dt>
      <dd>Each file that you chose, and your review of it (IndexedDB).</dd>
      <dt>Threads</dt>
      <dd>
        Your questions and their answers (IndexedDB).
        <a href={linkTo('settings')}>Saving is {preferences.threads.value === 'saved' ? 'on' : 'off'}</a>.
      </dd>
      <dt>Pins</dt>
      <dd>Your pins, and any reported questions that you listed (local storage).</dd>
      <dt>The site</dt>
      <dd>The page, the models and any language model that you downloaded, for use offline (Cache Storage).</dd>
      <dt>Settings</dt>
      <dd>
        Your choices, which thread is open, and the passphrase of a site that you unlocked (local and session storage).
      </dd>
    </dl>
    <StorageUsed />
    <p>Whoever can use this browser profile can read all of it.</p>
    <p>
      <button class="destructive" aria-haspopup="dialog" onclick={() => (isConfirming = true)}>Erase everything</button>
    </p>
  </div>
</div>

{#if isConfirming}
  <Modal title="Erase everything?" oncancel={() => (isConfirming = false)}>
    <p>
      This deletes the documents, threads, settings and models that this site keeps in this browser, and cannot be
      undone. Your original files and other sites are left alone.
    </p>
    <div class="row">
      <button onclick={() => (isConfirming = false)}>Cancel</button>
      <button class="destructive" onclick={erase}>Erase</button>
    </div>
  </Modal>
{/if}
