<!-- @component Beside each clause of a document, while the user is looking for the one that answers a question. -->
<script lang="ts">
  import type { Clause, Document } from '../../core/documents/types.ts';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import { pinClause } from './pin-clause.ts';

  const LABEL = 'This clause answers it';
  const { document, clause, question }: { document: Document; clause: Clause; question: string } = $props();
  const page = getPage();

  async function pin(): Promise<void> {
    const index = document.clauses.findIndex(({ start }) => start === clause.start);
    await pinClause(page, { document, index }, question);
    page.reader.close();
  }
</script>

<button
  class="screen-only"
  aria-label="{LABEL}: {clause.plain}"
  title={LABEL}
  onclick={() => page.messages.attempt(pin)}
>
  <Icon name="pin" />
</button>

<style>
  button {
    min-height: 1.625rem;
    margin-inline-start: 0.25rem;
    padding: 0 0.4rem;
    color: var(--accent);
    vertical-align: middle;
  }
</style>
