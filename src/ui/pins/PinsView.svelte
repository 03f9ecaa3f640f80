<script lang="ts">
  import { decodeText } from '../../core/formats/encoding.ts';
  import { SETTINGS_FILE, withAnswers } from '../../core/library/settings.ts';
  import { getPage } from '../context.ts';
  import FilePicker from '../library/FilePicker.svelte';
  import { download } from '../shell/download.ts';
  import MissList from './MissList.svelte';
  import PinRow from './PinRow.svelte';

  const { messages, pins } = getPage();

  /** The site has only the public part of the settings, so a file made from those would lose `exclude`. */
  async function addToSettings(file?: Blob): Promise<void> {
    if (!file) return;
    const json = withAnswers(decodeText(new Uint8Array(await file.arrayBuffer())), pins.own.items);
    download(SETTINGS_FILE, new Blob([json]));
    messages.show({ text: `Put the downloaded ${SETTINGS_FILE} in place of the old one, and publish again.` });
  }

  function exportPins(): void {
    download('pins.json', new Blob([withAnswers('{}', pins.own.items)]));
    messages.show({ text: `Exported pins.json. Its "answers" belong in ${SETTINGS_FILE}.` });
  }
</script>

<div class="view stack loose">
  <div class="stack">
    <h1>Pins</h1>
    <p>A pin ties a question, and its rewordings, to the clause that answers it.</p>
  </div>

  <section class="stack">
    <h2>Your pins</h2>
    {#if pins.own.items.length}
      <p>
        They work in this browser only. To give them to everyone, add them to the site’s settings. Anyone who can open
        the site can then read the questions, so take out anything personal.
      </p>
      <div class="row">
        <FilePicker onpick={([first]) => messages.attempt(() => addToSettings(first?.content))}>
          Add to your {SETTINGS_FILE}
        </FilePicker>
        <button onclick={exportPins}>Export pins</button>
      </div>
      <ul class="bare ruled">
        {#each pins.own.items as pin (JSON.stringify([pin.file, pin.section, pin.quote]))}<PinRow {pin} />{/each}
      </ul>
    {:else}
      <p class="faint">There are none yet. Under an answer, choose “This is wrong” or “Ask…”, and then “pin it”.</p>
    {/if}
  </section>

  <MissList />
</div>
