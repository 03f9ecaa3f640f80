import { mount } from 'svelte';
import { createClient } from './browser/client.ts';
import App from './ui/App.svelte';

const client = createClient();
document.querySelector('#starting')?.remove();
mount(App, { target: document.body, props: { client } });
