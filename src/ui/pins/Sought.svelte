<!-- @component Says how to pin a clause, while the user is looking for one. -->
<script lang="ts">
  import { getPage } from '../context.ts';
  import { keepFocusInView } from '../shell/focus.ts';
  import { linkTo } from '../shell/route.ts';

  const { pins } = getPage();
</script>

{#if pins.sought}
  <div class="strip news" {@attach keepFocusInView}>
    <p class="grow">
      Which clause answers “{pins.sought}” Open a source or a policy in the
      <a href={linkTo('library')}>library</a>, and press the pin beside the clause.
    </p>
    <button onclick={() => (pins.sought = undefined)}>Cancel</button>
  </div>
{/if}

<style>
  .news {
    background: var(--accent-wash);
  }
</style>
