import { styleText } from 'node:util';

// Escape sequences and direction overrides in a document or a file name must not reach the terminal.
const CONTROL_CHARACTERS = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

const inert = (text: string): string => text.replace(CONTROL_CHARACTERS, '\uFFFD');

const CLEAR_LINE = '\r\x1b[K';
let shownProgress = '';

function replaceProgress(line: string): void {
  if (line !== shownProgress) process.stderr.write(`${CLEAR_LINE}${line}`);
  shownProgress = line;
}

export type Style = 'bold' | 'dim' | 'red' | 'green';

export function print(text: string, style?: Style): void {
  replaceProgress('');
  // `hasColors` heeds NO_COLOR and TERM=dumb.
  const isStyled = style && process.stdout.isTTY && process.stdout.hasColors();
  process.stdout.write(`${isStyled ? styleText(style, inert(text)) : inert(text)}\n`);
}

export function printJson(value: unknown): void {
  replaceProgress('');
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value).replace(CONTROL_CHARACTERS, escaped)}\n`);
}

export function warn(message: string): void {
  replaceProgress('');
  process.stderr.write(`${inert(message)}\n`);
}

export function showProgress(task: string, done: number, total: number): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  // A line that wrapped could not be cleared.
  const width = (process.stderr.columns || 80) - 1;
  replaceProgress(done < total ? inert(`${task}: ${done} of ${total}`).slice(-width) : '');
}

/** A reader that has had enough, such as `head`, is no failure. A full disk is. */
export function stopWhenOutputCloses(): void {
  // Results can still be delivered when nobody is left to read the warnings.
  process.stderr.on('error', () => {});
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') process.exit();
    warn(`Cannot write the results (${message}). Send them somewhere else.`);
    process.exit(1);
  });
}
