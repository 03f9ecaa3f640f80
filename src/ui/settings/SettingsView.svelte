<script lang="ts">
  import { getPage } from '../context.ts';
  import { linkTo } from '../shell/route.ts';
  import LockSetting from '../site/LockSetting.svelte';
  import WriterSettings from '../writer/WriterSettings.svelte';
  import Choices from './Choices.svelte';
  import StorageUsed from './StorageUsed.svelte';

  const { preferences } = getPage();
</script>

<div class="view stack">
  <h1>Settings</h1>
  <div class="ruled sections">
    <div>
      <Choices
        legend="Strictness"
        preference={preferences.strictness}
        options={{
          lenient: ['Lenient', 'Answers more questions, and more often quotes a clause that does not answer.'],
          balanced: ['Balanced', 'Suits most people.'],
          strict: [
            'Strict',
            'Answers only when it is sure, and more often says “not covered” when a clause does answer.',
          ],
        }}
      />
    </div>
    <div><WriterSettings /></div>
    <LockSetting />
    <div>
      <Choices
        legend="Theme"
        preference={preferences.theme}
        options={{ system: ['Same as the device'], light: ['Light'], dark: ['Dark'] }}
      />
    </div>
    <div>
      <Choices
        legend="Threads"
        preference={preferences.threads}
        options={{
          saved: ['Save threads in this browser'],
          unsaved: ['Do not save threads', 'For shared computers. Threads saved earlier stay until you delete them.'],
        }}
      />
    </div>
    <div class="stack">
      <h2>Storage</h2>
      <StorageUsed />
      <p><a href={linkTo('privacy')}>See what is stored, or erase it</a></p>
    </div>
  </div>
</div>

<style>
  .sections > div {
    padding-block: 1.25rem;
  }
</style>
