<script lang="ts">
  import { takeFocus } from './focus.ts';
</script>

<main class="view stack">
  <h1 tabindex="-1" {@attach takeFocus}>Everything is erased</h1>
  <p>This site keeps no document, question or model in this browser any more. You can close the tab.</p>
  <p><button onclick={() => location.replace('.')}>Start again</button></p>
</main>
