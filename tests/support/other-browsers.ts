// Playwright drives only its own builds, so the system's Firefox and WebKit get the little that one journey needs.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Driver {
  open(url: string): Promise<void>;
  /** The value of an expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<void>;
}

const onPath = (command: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);

async function startFirefox(executablePath: string): Promise<Driver> {
  const { launch } = await import('puppeteer-core');
  const browser = await launch({ browser: 'firefox', executablePath, timeout: 0, protocolTimeout: 0 });
  const page = await browser.newPage();
  return {
    open: async (url) => void (await page.goto(url, { timeout: 0 })),
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function end(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

async function startWebKit(binary: string): Promise<Driver> {
  const screen = spawn('Xvfb', ['-displayfd', '3', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [display] = await once(screen.stdio[3] as Readable, 'data');
  const port = await freePort();
  // With no graphics card, compositing would take more of the processor than the models do.
  const plainly = { GDK_BACKEND: 'x11', WEBKIT_DISABLE_COMPOSITING_MODE: '1', WEBKIT_DISABLE_DMABUF_RENDERER: '1' };
  const env = { ...process.env, ...plainly, DISPLAY: `:${String(display).trim()}` };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });
  const stop = async (): Promise<void> => void (await end(driver), await end(screen));

  async function send(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }

  try {
    while (driver.exitCode === null && !(await send('GET', '/status').catch(() => false))) await sleep(100);
    const alwaysMatch = { 'webkitgtk:browserOptions': { binary, args: ['--automation'] } };
    const { sessionId } = (await send('POST', '/session', { capabilities: { alwaysMatch } })) as { sessionId: string };
    const session = `/session/${sessionId}`;
    return {
      open: async (url) => void (await send('POST', `${session}/url`, { url })),
      evaluate: (expression) => send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      close: async () => void (await send('DELETE', session).finally(stop)),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

const MAC_FIREFOX = '/Applications/Firefox.app/Contents/MacOS/firefox';
const firefox = onPath('firefox-esr') ?? onPath('firefox') ?? [MAC_FIREFOX].find(existsSync);
const miniBrowser =
  onPath('WebKitWebDriver') &&
  onPath('Xvfb') &&
  readdirSync('/usr/lib')
    .map((folder) => join('/usr/lib', folder, 'webkit2gtk-4.1', 'MiniBrowser'))
    .find(existsSync);

/** `start` is missing for one that is not installed. */
export const OTHER_BROWSERS: { name: string; packages: string; start?: () => Promise<Driver> }[] = [
  { name: 'Firefox', packages: 'firefox-esr', start: firefox ? () => startFirefox(firefox) : undefined },
  {
    name: 'WebKit',
    packages: 'webkit2gtk-driver xvfb',
    start: miniBrowser ? () => startWebKit(miniBrowser) : undefined,
  },
];
