// A script of its own, since transformers.js would be a third of the engine, and searching by keyword needs none of it.
import { loadTokenizer } from '../../core/models/load.ts';
import type { Tokenize } from '../../core/models/types.ts';
import type { ModelFiles } from './model-files.ts';
import { readModelsFrom } from './runtime.ts';

export function tokenizerFrom(files: ModelFiles): Promise<Tokenize> {
  readModelsFrom(files);
  return loadTokenizer();
}
