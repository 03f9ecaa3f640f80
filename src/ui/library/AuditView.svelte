<script lang="ts">
  import { FINDING_TITLES, type Finding, type FindingCitation } from '../../core/audit/types.ts';
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import Paged from '../shell/Paged.svelte';
  import { linkTo } from '../shell/route.ts';
  import { breadcrumb, counted, factLine } from '../wording.ts';

  const { client, engine, reader } = getPage();
  const { documents, policies, indexing, isLibraryOpen } = $derived(engine.current);
  /** Changes only when the findings could, and not with every report of progress. */
  const subject = $derived(isLibraryOpen && !indexing && JSON.stringify([documents.map(({ hash }) => hash), policies]));
  const audit = $derived(subject ? client.audit() : new Promise<Finding[]>(() => {}));

  /** A quote is Markdown, in which a backslash keeps a mark from being markup. */
  const unescaped = (quote: string): string => quote.replace(/\\([^\w\s]|_)/g, '$1');

  function open({ file, start, end, quote }: FindingCitation): void {
    if (quote) reader.open({ file, highlights: [{ start, end }] });
    else reader.openDocument(file, 'details');
  }
</script>

{#snippet place(citation: FindingCitation)}
  <figure>
    {#if citation.quote}<blockquote>{unescaped(citation.quote)}</blockquote>{/if}
    <figcaption class="faint">
      <button class="link" onclick={() => open(citation)}>{breadcrumb(citation.title, citation.section)}</button>
      <p>{factLine(citation.page && `Page ${citation.page}`, citation.file)}</p>
    </figcaption>
  </figure>
{/snippet}

<div class="view stack loose">
  <div class="stack">
    <h1>Audit</h1>
    <p class="faint">
      Faults to mend in the <a href={linkTo('library')}>library</a> before you publish it: clashing figures, broken references,
      placeholders, overdue reviews, versions with no order and unread pages. A check by pattern can miss a fault or raise
      a false alarm, so each finding quotes its places.
    </p>
    <p role="status">
      {#await audit}
        {indexing ? 'Waiting for the documents to be read…' : 'Checking…'}
      {:then findings}
        {findings.length ? counted(findings.length, 'finding') : 'Nothing found'} in {counted(
          documents.length,
          'document',
        )}.
      {:catch error}
        {describeFailure(toFailure(error))}
      {/await}
    </p>
  </div>
  {#await audit.catch(() => []) then findings}
    {#each Object.entries(FINDING_TITLES) as [kind, title] (kind)}
      {const ofKind = $derived(findings.filter((finding) => finding.kind === kind))}
      {#if ofKind.length}
        <div class="stack">
          <h2>{title} <span class="tag">{ofKind.length}</span></h2>
          <Paged items={ofKind} class="stack">
            {#snippet row({ message, citations })}
              <li class="card stack">
                <p>{message}</p>
                {#each citations as citation (citation)}{@render place(citation)}{/each}
              </li>
            {/snippet}
          </Paged>
        </div>
      {/if}
    {/each}
  {/await}
</div>

<style>
  figure {
    padding-inline-start: 0.875rem;
    border-inline-start: 2px solid var(--rule);
  }

  blockquote {
    font-family: var(--serif);
  }
</style>
