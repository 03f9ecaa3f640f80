<script lang="ts">
  import type { Turn } from '../../browser/client-types.ts';
  import { citedExcerpts, missLabel } from '../../core/answers/text.ts';
  import type { Excerpt } from '../../core/answers/types.ts';
  import { describeFailure } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import PinExcerpt from '../pins/PinExcerpt.svelte';
  import Catalogue from './Catalogue.svelte';
  import Citation from './Citation.svelte';
  import { contactLinks } from './contact-links.ts';
  import Note from './Note.svelte';

  const { turn }: { turn: Turn } = $props();
  const { reader } = getPage();
  const { answer, sourceHashes } = $derived(turn);
  const { help, parts, status, reason } = $derived(answer);
  const cited = $derived(citedExcerpts(answer));
  const shownParts = $derived(parts.filter(({ excerpts }) => excerpts.length || status === 'partial'));
</script>

{#snippet citations(excerpts: Excerpt[], question: string)}
  <div class="citations">
    {#each excerpts as excerpt (excerpt)}
      <Citation {excerpt} {question} number={cited.indexOf(excerpt) + 1} hash={sourceHashes[excerpt.source.file]} />
    {/each}
  </div>
{/snippet}

{#snippet offered()}
  {#each answer.closest as excerpt (excerpt)}
    <div class="offered">
      <Citation {excerpt} hash={sourceHashes[excerpt.source.file]} />
      <PinExcerpt {answer} {excerpt} />
    </div>
  {/each}
{/snippet}

{#if help}
  <div class="card help stack">
    <p class="lead">{help.message}</p>
    {#if help.contact}
      <p class="contact">
        {#each contactLinks(help.contact) as { text, href }, index (index)}{#if href}<a {href} rel="noreferrer">
              {text}
            </a>{:else}{text}{/if}{/each}
      </p>
    {/if}
    {#if help.excerpts.length}{@render citations(help.excerpts, '')}{/if}
  </div>
{/if}

{#if answer.message}
  {const isRefusal = $derived(status === 'refused' && reason !== 'greeting' && !help)}
  {const disputed = $derived(answer.conflicts[0]?.excerpts.at(-1)?.source.file)}
  <p class={{ verdict: isRefusal || disputed, conflict: disputed }}>
    {answer.message}
    {#if disputed && !answer.conflicts[0]?.isBetweenPolicies}
      <button class="link screen-only" onclick={() => reader.openDocument(disputed, 'versions')}>
        Compare or date them
      </button>
    {/if}
  </p>
{/if}
{#if answer.error}<p class="note danger">{describeFailure(answer.error)}</p>{/if}
{#if answer.catalogue.length}<Catalogue policies={answer.catalogue} />{/if}

{#each shownParts as part (part)}
  {#if part.excerpts.length}
    <div class="card stack">
      {#if parts.length > 1}<h3>{part.question}</h3>{/if}
      {@render citations(part.excerpts, part.question)}
    </div>
  {:else}
    <p class="verdict"><strong>{missLabel(part)}</strong> {part.question}</p>
  {/if}
{/each}

{#if answer.unsure}
  <div class="card citations">{@render offered()}</div>
{/if}

{#each answer.notes as note, index (index)}<Note {note} />{/each}

{#if answer.owner}<p>Whom to ask: the policy owner, <strong>{answer.owner}</strong>.</p>{/if}

{#if answer.closest.length && !answer.unsure}
  <details class="closest" open={status !== 'partial' || parts.some(({ unsure }) => unsure)}>
    <summary class="eyebrow">
      {reason === 'unchecked' ? 'Unchecked search results' : 'Closest clauses, which may not answer'}
    </summary>
    {@render offered()}
  </details>
{/if}

<style>
  .citations > :global(* + *) {
    margin-top: 1rem;
    padding-top: 1rem;
    border-top: 1px solid var(--rule);
  }

  .help {
    border: 2px solid var(--accent);
    background: var(--accent-wash);
  }

  .lead {
    font-size: 1.125rem;
    font-weight: 600;
  }

  .contact {
    font-size: 1.0625rem;
  }

  .contact a {
    display: inline-block;
    max-width: 100%;
  }

  .help .citations {
    padding: 0.875rem;
    border-radius: var(--radius);
    background: var(--sheet);
  }

  .verdict {
    padding: 0.875rem 1rem;
    border-radius: var(--radius);
    background: var(--shade);
    font-weight: 500;
  }

  .conflict {
    background: var(--caution-wash);
  }

  .closest > .offered {
    margin-block: 0.75rem 0.375rem;
  }

  h3::first-letter {
    text-transform: uppercase;
  }

  .closest {
    padding: 0.5rem 1rem;
    border: 1px dashed var(--edge);
    border-radius: var(--radius);
    color: var(--faint);
    font-size: var(--small);
  }
</style>
