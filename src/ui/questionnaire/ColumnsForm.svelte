<!-- @component Asks which column of each sheet holds the questions. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Column } from '../../core/questionnaires/layout.ts';
  import { columnLetters } from '../../core/questionnaires/sheets.ts';
  import { getPage } from '../context.ts';
  import { factLine } from '../wording.ts';
  import type { Review } from './review.svelte.ts';

  const EXAMPLE_CHARACTERS = 60;
  const { review }: { review: Review } = $props();
  const { messages } = getPage();
  const { questionnaire, entry } = untrack(() => review);
  const choices = $state(
    questionnaire.sheets.map(({ columns }, at) =>
      entry.choices[at] === undefined ? (columns[0]?.number ?? null) : entry.choices[at],
    ),
  );

  const labelOf = ({ number, header, example }: Column): string =>
    factLine(`Column ${columnLetters(number)}`, header, example.slice(0, EXAMPLE_CHARACTERS));

  function onsubmit(event: Event): void {
    event.preventDefault();
    void messages.attempt(() => review.chooseColumns([...choices]));
  }
</script>

<form class="stack" {onsubmit}>
  {#each questionnaire.sheets as { name, columns }, at (at)}
    {#if columns.length}
      <label class="field">
        {name ? `Questions of the sheet “${name}”` : 'Questions'}
        <select bind:value={choices[at]}>
          {#each columns as column (column.number)}<option value={column.number}>{labelOf(column)}</option>{/each}
          <option value={null}>None: leave it as it is</option>
        </select>
      </label>
    {/if}
  {/each}
  <p><button class="primary">Use these columns</button></p>
</form>

<style>
  form {
    max-width: 40rem;
  }
</style>
