import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { llamaProgram, MODEL_FILE } from './files.ts';

export interface LlamaServer {
  url: string;
  stop(): void;
}

/** Whether the tests that need a real language model can run. If not, it says that they are skipped. */
export function hasTestModel(): boolean {
  if (llamaProgram('llama-server') && existsSync(MODEL_FILE)) return true;
  const remedy = 'To run them: node scripts/run.js tests/support/test-model/install.ts';
  process.stderr.write(`Skipped the writer's tests that need llama-server. ${remedy}\n`);
  return false;
}

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function startLlamaServer(windowTokens = 4096): Promise<LlamaServer> {
  const port = await freePort();
  const flags = { model: MODEL_FILE, host: '127.0.0.1', port, 'ctx-size': windowTokens, parallel: 1, threads: 1 };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = spawn(llamaProgram('llama-server') ?? 'llama-server', args, { stdio: 'ignore' });
  const stop = (): void => void server.kill('SIGKILL');
  process.once('exit', stop);
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error('llama-server ended before it was ready.');
    await sleep(100);
  }
  return { url: `${origin}/v1`, stop };
}
