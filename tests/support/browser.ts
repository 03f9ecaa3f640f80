import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContext } from 'playwright-core';
import { packageRoot } from '../../src/node/folders.ts';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

function candidates(): string[] {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': olderPrograms } = process.env;
  return [
    ...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...[PROGRAMFILES, olderPrograms, LOCALAPPDATA].flatMap((folder) =>
      folder ? WINDOWS_APPS.map((app) => join(folder, app)) : [],
    ),
    chromium.executablePath(),
  ];
}

/** PROVISO_BROWSER, or an installed Chrome, Chromium or Edge, or else Playwright's Chromium, which it installs. */
export function findBrowser(): string {
  const found = process.env.PROVISO_BROWSER || candidates().find(existsSync);
  if (found) return found;
  console.error('No Chrome, Chromium or Edge was found. Installing Chromium for the tests…');
  const installer = join(packageRoot(), 'node_modules', 'playwright-core', 'cli.js');
  spawnSync(process.execPath, [installer, 'install', '--no-shell', 'chromium'], { stdio: ['ignore', 2, 2] });
  if (existsSync(chromium.executablePath())) return chromium.executablePath();
  throw new Error('Chromium could not be installed. Install Chrome, Chromium or Edge, or name one in PROVISO_BROWSER.');
}

export function launchBrowser(args: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args });
}

/** A browser whose storage is on disk in `profile`, and outlives it. */
export function launchProfile(profile: string, args: string[] = []): Promise<BrowserContext> {
  return chromium.launchPersistentContext(profile, { executablePath: findBrowser(), args });
}
