<!-- @component The ways to begin: questions that work, the samples, and a place for one's own files. -->
<script lang="ts">
  import { getPage } from '../context.ts';
  import FilePicker from '../library/FilePicker.svelte';
  import { linkTo } from '../shell/route.ts';
  import { counted } from '../wording.ts';

  const { onchoose }: { onchoose: () => void } = $props();
  const { client, conversation, engine, intake } = getPage();
  const { documents, policies, publisher, isLibraryOpen } = $derived(engine.current);
  const isEmpty = $derived(!documents.length && !intake.isBusy);
  const bringsSamples = $derived(isEmpty && client.hasSamples);
  const questions = $derived(
    bringsSamples
      ? client.samplesQuestions
      : documents.length
        ? [...new Set([...publisher.sampleQuestions, 'What policies are there?'])]
        : [],
  );

  function loadSamples(): void {
    void intake.addSamples();
    onchoose();
  }

  function choose(question: string): void {
    if (bringsSamples) void intake.addSamples();
    void conversation.ask(question);
    onchoose();
  }
</script>

{#if isLibraryOpen}
  {#if questions.length}
    <div class="stack">
      <h2 class="eyebrow">{bringsSamples ? 'Try one on the policies of a fictional company' : 'Try one'}</h2>
      <ul class="bare row">
        {#each questions as question (question)}
          <li><button class="question" onclick={() => choose(question)}>{question}</button></li>
        {/each}
      </ul>
    </div>
  {/if}

  {#if isEmpty}
    <div class="drop stack">
      <h2>Drop your own files or a folder here</h2>
      <p class="faint">
        PDF, Word, Excel, PowerPoint, Markdown, HTML, text or zip. They are read in this browser and never uploaded.
      </p>
      <div class="row">
        <FilePicker onpick={(files) => intake.add(files)}>Choose files</FilePicker>
        <FilePicker takes="folder" onpick={(files) => intake.add(files)}>Choose a folder</FilePicker>
        {#if client.hasSamples}<button onclick={loadSamples}>Load the sample policies</button>{/if}
      </div>
    </div>
  {/if}

  {#if policies.length}
    <p class="faint">
      Answers come from <a href={linkTo('library')}>{counted(policies.length, 'policy', 'policies')}</a>.
    </p>
  {/if}
{/if}

<style>
  .question {
    border-color: var(--rule);
    border-radius: 1.125rem;
    font-weight: 400;
    text-align: start;
  }

  .drop {
    justify-items: center;
    gap: 0.5rem;
    padding: 1.25rem 1rem;
    border: 1px dashed var(--edge);
    border-radius: 0.875rem;
    text-align: center;
  }

  .drop .row {
    justify-content: center;
    margin-top: 0.25rem;
  }
</style>
