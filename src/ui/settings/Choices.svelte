<script lang="ts" generics="Value extends string">
  import type { Preference } from './preferences.svelte.ts';

  interface Props {
    legend: string;
    preference: Preference<Value>;
    options: Record<Value, [label: string, meaning?: string]>;
  }

  const { legend, preference, options }: Props = $props();
  const name = $props.id();
</script>

<fieldset class="stack tight">
  <legend><h2>{legend}</h2></legend>
  {#each Object.keys(options) as Value[] as value (value)}
    {const [label, meaning] = $derived(options[value])}
    <label class="choice">
      <input type="radio" {name} checked={preference.value === value} onchange={() => preference.set(value)} />
      <span>
        {label}
        {#if meaning}<span class="faint">{meaning}</span>{/if}
      </span>
    </label>
  {/each}
</fieldset>

<style>
  .faint {
    display: block;
    margin-bottom: 0.25rem;
  }
</style>
