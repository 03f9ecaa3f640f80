// Installs llama-server and the small language model that the writer's tests run against.
//   node scripts/run.js tests/support/test-model/install.ts [--measured]
// With --measured it prepares the model of docs/writing.md's figures instead, a download of 3.4 GB that no test needs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { describeFailure, ProvisoError, toFailure } from '../../../src/core/errors.ts';
import type { PinnedModel } from '../../../src/core/models/manifest.ts';
import { print, showProgress, warn } from '../../../src/node/cli/terminal.ts';
import { fetchModel } from '../../../src/node/models/setup.ts';
import { LLAMA_PREFIX, llamaProgram, MEASURED_MODEL_FILE, MODEL_FILE } from './files.ts';
import { convertToGguf } from './gguf.ts';

const SMOLLM2: PinnedModel = {
  repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  files: {
    'config.json': { bytes: 861, sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a' },
    'tokenizer.json': { bytes: 2_104_556, sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c' },
    'tokenizer_config.json': {
      bytes: 3764,
      sha256: '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
    },
    'model.safetensors': {
      bytes: 269_060_552,
      sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    },
  },
};

const SMOLLM2_MEASURED: PinnedModel = {
  repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
  revision: '31b70e2e869a7173562077fd711b654946d38674',
  files: {
    ...SMOLLM2.files,
    'config.json': { bytes: 908, sha256: '994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea' },
    'model.safetensors': {
      bytes: 3_422_777_952,
      sha256: 'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8',
    },
  },
};

const { model, file, quantisation } = process.argv.includes('--measured')
  ? { model: SMOLLM2_MEASURED, file: MEASURED_MODEL_FILE, quantisation: 'Q4_0' }
  : { model: SMOLLM2, file: MODEL_FILE, quantisation: 'Q8_0' };

function installLlama(): void {
  try {
    const command = [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      LLAMA_PREFIX,
      '--override-channels',
      '-c',
      'conda-forge',
    ];
    execFileSync('micromamba', [...command, 'llama.cpp=*=cpu*'], { stdio: 'inherit' });
  } catch {
    const remedy = 'Install micromamba, or put llama-server and llama-quantize on the PATH.';
    throw new ProvisoError('models', 'Could not install llama.cpp with micromamba.', remedy);
  }
}

async function prepareModel(): Promise<void> {
  const [whole, partial] = [`${file}.bf16`, `${file}.part`];
  await mkdir(dirname(file), { recursive: true });
  await convertToGguf(await fetchModel(model, showProgress), whole);
  execFileSync(llamaProgram('llama-quantize') ?? 'llama-quantize', [whole, partial, quantisation], { stdio: 'pipe' });
  await rename(partial, file);
  await rm(whole);
}

try {
  if (!llamaProgram('llama-server')) installLlama();
  if (!existsSync(file)) await prepareModel();
  print(`Ready. To serve it yourself: ${llamaProgram('llama-server')} --model ${file} --port 8080`);
} catch (error) {
  warn(describeFailure(toFailure(error)));
  process.exitCode = 1;
}
