<!-- @component A line of small facts, less those that are unknown. It breaks between facts before it breaks one. -->
<script lang="ts">
  const { facts }: { facts: unknown[] } = $props();
  const known = $derived(facts.filter(Boolean));
</script>

<p class="faint">
  {#each known as fact, index (index)}{index ? ' ' : ''}<span>{fact}{index < known.length - 1 ? ' ·' : ''}</span>{/each}
</p>

<style>
  p {
    font-size: 0.8125rem;
  }

  span {
    display: inline-block;
    max-width: 100%;
  }
</style>
