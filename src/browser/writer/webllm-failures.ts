import { ProvisoError } from '../../core/errors.ts';
import { promptTooLong } from '../../core/writing/chat.ts';

export class DamagedFiles extends ProvisoError {}
export class FetchFailed extends ProvisoError {}

const AGAIN = 'Download it again in Settings, deleting it first if it is stored.';

/** Errors come out of WebLLM's worker as bare strings, so only their words tell them apart. */
export function webLlmFailure(error: unknown): ProvisoError {
  if (error instanceof ProvisoError) return error;
  // An address tells nothing, and every library's holds "webgpu".
  const text = String(error).replace(/https?:\/\/\S+/g, 'a file');
  if (/ContextWindowSizeExceeded/.test(text)) return promptTooLong();
  if (/quota|no space/i.test(text))
    return new ProvisoError(
      'storage',
      'There is no room to store the language model.',
      'Free some disk space, or choose a smaller model.',
    );
  if (/device.{0,12}lost|ModelNotLoaded|already been disposed|out of memory/i.test(text))
    return new ProvisoError(
      'models',
      'The graphics processor dropped the language model.',
      'Ask again. If it keeps happening, choose a smaller model.',
    );
  if (/WebGPU|compatible GPU|shader-?f16|exceeds limit/i.test(text))
    return new ProvisoError(
      'models',
      'The graphics processor cannot run this language model.',
      'Choose another in Settings.',
    );
  if (/IntegrityError/.test(text))
    return new DamagedFiles('models', 'A file of the language model does not have its pinned hash.', AGAIN);
  if (/SyntaxError|CompileError|LinkError|JSON|magic word/.test(text))
    return new DamagedFiles(
      'models',
      'A file of the language model is damaged, or its host sent something else.',
      AGAIN,
    );
  if (/fetch|network|request failed|load failed|'add' on 'Cache'|dynamically imported/i.test(text))
    return new FetchFailed(
      'models',
      'The language model’s files could not be fetched.',
      `Check the connection. ${AGAIN}`,
    );
  return new ProvisoError('models', `The language model failed (${text.slice(0, 200)}).`, 'Ask again.');
}
