import { once } from 'node:events';
import { readRelease } from '../release/release.ts';
import { buildSite } from '../site/build-site.ts';
import { checkPort, DEFAULT_PORT, serveSite } from '../site/server.ts';
import { noPositionals, parseFlags, usageError, type Command } from './command.ts';
import { print, showProgress, warn } from './terminal.ts';

function portOf(text: string | undefined): number {
  if (text === undefined) return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw usageError(`--port must be a number from 0 to 65535, not "${text}".`);
}

export const serveCommand: Command = {
  usage: ['serve [--docs PATH] [--port N]'],
  summary: 'Serve the site on this computer only. Without --docs, you add documents in the page.',
  flags: {
    '--port N': `${DEFAULT_PORT} unless given; 0 takes any free one. The browser keeps a library for each port.`,
  },
  async run(args) {
    const { values, positionals } = parseFlags(args, { docs: { type: 'string' }, port: { type: 'string' } });
    noPositionals(positionals);
    const port = portOf(values.port);
    await checkPort(port);
    const release = values.docs === undefined ? undefined : await readRelease(values.docs, warn, showProgress);
    for (const { file, reason } of release?.leftOut ?? []) warn(`${file} is left out. ${reason}`);
    const files = await buildSite(release, { onProgress: showProgress, onWarning: warn });
    const { url, server } = await serveSite(files, port);
    warn('Proviso is running. Open this address in a browser; Ctrl+C stops it.');
    print(url);
    await once(server, 'close');
    return 0;
  },
};
