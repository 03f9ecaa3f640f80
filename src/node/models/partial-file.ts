import { readdir, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Where this process gathers the download of `path`. Two that shared one file would spoil it, and a host
 * may well start two servers at once. It takes over what an ended process left, so that the download resumes.
 */
export async function claimPartialFile(path: string): Promise<string> {
  const own = `${path}.${process.pid}.part`;
  for (const name of await readdir(dirname(path))) {
    const [, file, pid] = /^(.*)\.(\d+)\.part$/.exec(name) ?? [];
    if (file !== basename(path) || isRunning(Number(pid))) continue;
    // Another process may have claimed it first.
    await rename(join(dirname(path), name), own).catch(() => {});
  }
  return own;
}
