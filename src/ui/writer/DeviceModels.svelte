<script lang="ts">
  import { currentSiteUrl } from '../../browser/site-names.ts';
  import { NO_WRITER, originsOf } from '../../browser/writer/choice.ts';
  import { modelsThatFit, probeGpu, type Gpu } from '../../browser/writer/gpu.ts';
  import { isStored, modelsWithFiles } from '../../browser/writer/model-storage.ts';
  import { describeFailure, ProvisoError, toFailure } from '../../core/errors.ts';
  import { hostedModels, WEB_MODELS, type WebModel } from '../../core/writing/hosting.ts';
  import { getPage } from '../context.ts';
  import { factLine, megabytes } from '../wording.ts';

  const SIZES = {
    smaller: 'Smaller and quicker',
    default: 'Recommended',
    alternative: 'Measured',
    larger: 'Larger and slower',
  };
  const { writing, engine, messages } = getPage();
  const { choice, progress } = $derived(writing);
  const chosen = $derived(choice.source === 'webllm' ? choice : undefined);
  let gpu = $state.raw<Gpu | null>();
  let withFiles = $state.raw<string[]>([]);
  void probeGpu().then((found) => (gpu = found));

  const { hosted, problem } = $derived.by(() => {
    try {
      return { hosted: hostedModels(engine.current.publisher.writer, currentSiteUrl()) };
    } catch (error) {
      return { hosted: [], problem: toFailure(error) };
    }
  });
  const offered = $derived(gpu ? modelsThatFit(gpu, hosted) : []);
  // What is stored can be deleted even when it is no longer on offer.
  const listed = $derived([
    ...offered,
    ...WEB_MODELS.filter(({ id }) => withFiles.includes(id) && !offered.some((model) => model.id === id)),
  ]);
  const failure = $derived(problem ?? writing.failure);

  async function findFiles(): Promise<void> {
    withFiles = await modelsWithFiles(WEB_MODELS.map(({ id }) => id));
  }

  $effect(() => void (choice && findFiles()));

  async function use(model: WebModel): Promise<void> {
    // At once, or the last try's failure would pass for this one's while the room is measured.
    writing.failure = undefined;
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
    if (!withFiles.includes(model.id) && quota - usage < model.downloadMegabytes * 1e6)
      throw new ProvisoError(
        'storage',
        `There is no room to store ${model.name}.`,
        'Free some disk space, or choose a smaller model.',
      );
    writing.choose({ source: 'webllm', model, isStored: withFiles.includes(model.id) && isStored(model.id) });
  }
</script>

<div class="stack">
  <h3>On this device</h3>
  {#if gpu === null}
    <p class="faint">
      This browser offers no graphics processor that a language model could use. Quoted answers need none.
    </p>
  {:else if gpu && !offered.length}
    <p class="faint">
      {hosted.length ? 'None of the models on offer fits this device.' : 'This site offers no model to download.'}
    </p>
  {:else if gpu}
    <p class="faint">
      Nothing is downloaded until you choose a model. The page then reloads, so that it may contact that model’s hosts.
      They see the download, and never a question or a document.
    </p>
    {#if offered.some(({ size }) => size === 'alternative')}
      <p class="faint">
        Only SmolLM2 has been measured, with llama.cpp and not in a browser. About one in eight of its written answers
        was wrong or left out a condition.
      </p>
    {/if}
    {#if gpu.isSoftware}<p class="note caution">
        This browser only emulates a graphics processor, so a model would be very slow.
      </p>{/if}
  {/if}
  {#if failure}<p class="note danger">{describeFailure(failure)}</p>{/if}
  <ul class="bare stack">
    {#each listed as model (model.id)}
      {const isChosen = $derived(chosen?.model.id === model.id)}
      <li class="card row" data-model={model.id}>
        <div class="about">
          <p>
            <strong>{model.name}</strong>
            <span class={['tag', { good: model.size === 'default' }]}>{SIZES[model.size]}</span>
          </p>
          <p class="faint">
            {factLine(
              `About ${megabytes(model.downloadMegabytes * 1e6)} from ${originsOf(model)
                .map((origin) => new URL(origin).host)
                .join(' and ')}`,
              `${(model.gpuMegabytes / 1000).toFixed(1)} GB of graphics memory`,
              'Apache 2.0 licence',
            )}
          </p>
        </div>
        {#if isChosen && !chosen?.isStored}
          <progress aria-label="Download of {model.name}" value={progress?.fraction ?? 0}></progress>
          <span class="faint">
            {progress
              ? `${progress.phase === 'loading' ? 'Loading' : 'Downloading'}, ${Math.floor(progress.fraction * 100)}%`
              : 'Starting…'}
          </span>
          <button onclick={() => writing.choose(NO_WRITER)}>Cancel</button>
        {:else}
          {#if !isChosen && offered.includes(model)}
            <button onclick={() => messages.attempt(() => use(model))}>
              {withFiles.includes(model.id) && isStored(model.id) ? 'Use' : 'Download'}<span class="unseen">
                {model.name}
              </span>
            </button>
          {/if}
          {#if withFiles.includes(model.id)}
            <button class="destructive" onclick={() => messages.attempt(() => writing.delete(model).then(findFiles))}>
              Delete<span class="unseen"> {model.name}</span>
            </button>
          {/if}
        {/if}
      </li>
    {/each}
  </ul>
</div>

<style>
  .about {
    flex: 1 1 16rem;
  }

  ul:not(:has(li)) {
    display: none;
  }
</style>
