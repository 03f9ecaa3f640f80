<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, oncancel, children }: { title: string; oncancel: () => void; children: Snippet } = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }
</script>

<dialog class="card stack" aria-labelledby={id} onclose={oncancel} {@attach show}>
  <h2 {id}>{title}</h2>
  {@render children()}
</dialog>

<style>
  dialog {
    width: min(100% - 1.5rem, 32rem);
    padding-block: 1.25rem;
    color: inherit;
    box-shadow: var(--lift);
  }

  dialog::backdrop {
    background: #0008;
  }

  h2 {
    font: 600 1.375rem/1.3 var(--serif);
  }
</style>
