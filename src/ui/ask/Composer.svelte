<script lang="ts">
  import { getPage } from '../context.ts';

  const { conversation } = getPage();

  function submit(event: Event): void {
    event.preventDefault();
    const question = conversation.draft.trim();
    if (!question) return;
    conversation.draft = '';
    void conversation.ask(question);
  }
</script>

<form onsubmit={submit}>
  <textarea
    aria-label="Ask a question"
    bind:value={conversation.draft}
    onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && submit(event)}></textarea>
  <button class="primary">Ask</button>
</form>
