<!-- @component Asks before an addition overwrites, hides or removes anything. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { Clash, ClashChoice } from '../../browser/client-types.ts';
  import { getPage } from '../context.ts';
  import Modal from '../shell/Modal.svelte';
  import Paged from '../shell/Paged.svelte';
  import { onSingleClick } from '../shell/single-click.ts';

  const { clashes }: { clashes: Clash[] } = $props();
  const { client } = getPage();
  const except = new SvelteSet<number>();
  const has = (...kinds: Clash['kind'][]): boolean => clashes.some(({ kind }) => kinds.includes(kind));
  const isAboutFiles = $derived(has('own', 'published'));

  function explain({ kind, file, namesake }: Clash): string {
    return {
      own: namesake === file ? 'differs from the file of this name' : `differs from its latest copy, ${namesake}`,
      published: 'differs from the published file, which would stop answering',
      withdrawn: 'is no longer in the archive, and would be removed, or marked expired beside new versions',
      correction: 'comes with other dates or grouping than you gave it',
      settings: 'gives the library another name or contact',
      'maybe-published': '',
    }[kind];
  }

  function choose(choice: ClashChoice): void {
    client.decide({ choice, except: [...except] });
  }
</script>

<Modal
  title={has('maybe-published') ? 'Are these your own?' : 'Replace, or keep both?'}
  oncancel={() => choose('skip')}
>
  {#if has('maybe-published')}
    <p>
      This pack comes from this site, and does not say which documents were the publisher’s. An old or withdrawn policy
      that you add as your own will go on answering.
    </p>
  {/if}
  <div class="clashes">
    <Paged items={[...clashes.entries()]} key={([at]) => at} class="stack tight">
      {#snippet row([at, clash])}
        <li>
          {#if clashes.length > 1}
            <label class="choice">
              <input type="checkbox" checked={!except.has(at)} onchange={() => except.delete(at) || except.add(at)} />
              <span><strong>{clash.file}</strong> {explain(clash)}</span>
            </label>
          {:else}<strong>{clash.file}</strong> {explain(clash)}{/if}
        </li>
      {/snippet}
    </Paged>
  </div>
  {#if isAboutFiles}
    <p class="faint">
      A new version answers from its effective date, or at once if it has none, and the old one stays for comparison.
      Keep both apart if they are different policies, such as two countries’ handbooks. Replacing deletes your old one.
    </p>
  {/if}
  <div class="row">
    {#if has('maybe-published')}
      <button onclick={onSingleClick(() => choose('keep-both'))}>Add as my own</button>
    {:else}
      {#if isAboutFiles}
        <button class="primary" onclick={onSingleClick(() => choose('new-version'))}>Keep as a new version</button>
        <button onclick={onSingleClick(() => choose('keep-both'))}>Keep both apart</button>
      {/if}
      <button onclick={onSingleClick(() => choose('replace'))}>Replace</button>
    {/if}
    <button class="quiet" onclick={onSingleClick(() => choose('skip'))}>Skip</button>
  </div>
</Modal>

<style>
  .clashes {
    max-height: 35dvh;
    padding: 0.25rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
