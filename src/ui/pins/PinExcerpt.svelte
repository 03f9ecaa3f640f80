<!-- @component Under a clause that was offered but not taken for the answer. -->
<script lang="ts">
  import type { Answer, Excerpt } from '../../core/answers/types.ts';
  import { ProvisoError } from '../../core/errors.ts';
  import { getPage } from '../context.ts';
  import Icon from '../shell/Icon.svelte';
  import { bookmarkOf } from '../sources/reader.svelte.ts';
  import { missedQuestion } from './miss.ts';
  import { pinClause } from './pin-clause.ts';

  const { answer, excerpt }: { answer: Answer; excerpt: Excerpt } = $props();
  const page = getPage();
  const quoted = $derived(excerpt.lines.filter(({ role }) => role !== 'context'));

  async function pin(): Promise<void> {
    const question = missedQuestion(answer);
    const [line] = quoted;
    // Of several clauses, only the user knows which one they mean.
    if (!line || quoted.length > 1) {
      page.pins.sought = question;
      return page.reader.open({ ...bookmarkOf(excerpt), tab: 'text' });
    }
    const document = await page.client.getDocument(excerpt.source.file);
    const index = document?.clauses.findIndex(({ start, plain }) => start === line.start && plain === line.plain) ?? -1;
    if (!document || index < 0)
      throw new ProvisoError('usage', 'This document has changed since.', 'Send the question again.');
    await pinClause(page, { document, index }, question);
  }
</script>

{#if !answer.help}
  <button class="quiet screen-only" onclick={() => page.messages.attempt(pin)}>
    <Icon name="pin" />{quoted.length > 1 ? 'One of these answers it' : 'This clause answers it'}
  </button>
{/if}

<style>
  button {
    margin-inline-start: -0.5rem;
  }
</style>
