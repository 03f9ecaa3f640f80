import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from '../../../src/node/folders.ts';

const FOLDER = join(cacheFolder(), 'test-writer');
export const LLAMA_PREFIX = join(FOLDER, 'llama');
export const MODEL_FILE = join(FOLDER, 'SmolLM2-135M-Instruct.gguf');
export const MEASURED_MODEL_FILE = join(FOLDER, 'SmolLM2-1.7B-Instruct.gguf');

/** The path of one of llama.cpp's programs: the copy that install.ts made, or else the system's. */
export function llamaProgram(name: 'llama-server' | 'llama-quantize'): string | undefined {
  const folders = [join(LLAMA_PREFIX, 'bin'), ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
