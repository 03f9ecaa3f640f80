// Escape sequences and direction overrides in a document or a file name must not reach the terminal.
const CONTROL_CHARACTERS = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

const inert = (text: string): string => text.replace(CONTROL_CHARACTERS, '\uFFFD');

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value).replace(CONTROL_CHARACTERS, escaped)}\n`);
}

const CLEAR_LINE = '\r\x1b[K';

export function warn(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${inert(message)}\n`);
}

export function showProgress(task: string, done: number, total: number): void {
  if (process.stderr.isTTY)
    process.stderr.write(done < total ? `${CLEAR_LINE}${task}: ${done} of ${total}` : CLEAR_LINE);
}
