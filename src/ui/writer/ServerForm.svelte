<script lang="ts">
  import { loopbackAddress } from '../../browser/writer/choice.ts';
  import { describeFailure, toFailure } from '../../core/errors.ts';
  import { cloudWarning, ServerModel, type ListedModel } from '../../core/writing/server-model.ts';
  import { getPage } from '../context.ts';

  const CONTACT_MILLISECONDS = 10_000;
  const { writing } = getPage();
  const saved = $derived(writing.choice.source === 'server' ? writing.choice : undefined);
  const id = $props.id();
  let address = $derived(saved?.address ?? '');
  let model = $derived(saved?.model ?? '');
  let problem = $state('');

  async function contact(
    server: ServerModel,
  ): Promise<{ models: ListedModel[]; chosen?: ListedModel; doubt?: string }> {
    const models = await server.check(AbortSignal.timeout(CONTACT_MILLISECONDS));
    try {
      const chosen = server.choose(models);
      return models.includes(chosen)
        ? { models, chosen }
        : { models, doubt: `The server has no model “${chosen.id}”.` };
    } catch (error) {
      return { models, doubt: toFailure(error).message };
    }
  }

  function use(name: string): void {
    if (saved) writing.choose({ ...saved, model: name });
  }

  function save(event: SubmitEvent): void {
    event.preventDefault();
    try {
      writing.choose({ source: 'server', address: loopbackAddress(address), model: model.trim() });
      problem = '';
    } catch (error) {
      problem = describeFailure(toFailure(error));
    }
  }
</script>

<form class="stack" onsubmit={save}>
  <h3>From a server on this machine</h3>
  <p class="faint">
    Ollama, llama.cpp, LM Studio or any other with OpenAI’s API. It is sent each question with the passages found for
    it, and must allow requests from {location.origin}. The page reloads when you turn it on.
  </p>
  <div class="row fields">
    <label class="stack tight grow">
      Server address
      <input
        bind:value={address}
        required
        placeholder="http://localhost:11434/v1"
        spellcheck="false"
        autocapitalize="off"
      />
    </label>
    <label class="stack tight grow">
      Model (optional)
      <input bind:value={model} list={id} spellcheck="false" autocapitalize="off" />
    </label>
    <button>Use this server</button>
  </div>
  {#if problem}<p class="note danger" role="alert">{problem}</p>{/if}
  {#if saved}
    {#await contact(new ServerModel(saved.address, saved.model || undefined)) then { models, chosen, doubt }}
      <datalist {id}>
        {#each models as found, index (index)}<option value={found.id}></option>{/each}
      </datalist>
      {#if doubt}
        <p class="note caution">{doubt} Which should write the answers?</p>
        <div class="row">
          {#each models as found, index (index)}
            <button type="button" onclick={() => use(found.id)}>
              {found.id}{found.isCloud ? ' (sends to the cloud)' : ''}
            </button>
          {/each}
        </div>
      {:else if chosen?.isCloud}
        <p class="note caution">{cloudWarning(chosen.id)}</p>
      {:else}
        <p class="faint">The server answers.</p>
      {/if}
    {:catch error}
      <p class="note caution">{describeFailure(toFailure(error))}</p>
    {/await}
  {/if}
</form>

<style>
  .fields {
    align-items: end;
    font-size: var(--small);
  }
</style>
