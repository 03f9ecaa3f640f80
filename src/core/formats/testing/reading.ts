import { strToU8 } from 'fflate';
import { headingPath } from '../../documents/heading-path.ts';
import { describeFailure, toFailure } from '../../errors.ts';
import { readDocument } from '../read.ts';
import type { Document } from '../../documents/types.ts';

export function read(file: string, content: string | Uint8Array): Promise<Document> {
  return readDocument({ file, bytes: typeof content === 'string' ? strToU8(content) : content });
}

/** What the user is told when the file cannot be read. */
export function refusal(file: string, content: string | Uint8Array): Promise<string> {
  return read(file, content).then(
    () => 'It was read.',
    (error: unknown) => `${toFailure(error).code}: ${describeFailure(toFailure(error))}`,
  );
}

export const plains = ({ clauses }: Document): string[] => clauses.map(({ plain }) => plain);

/** Each clause after its heading path: `Leave > Carry-over | Five days carry over.` */
export function outlineOf({ clauses, sections }: Document): string[] {
  return clauses.map(({ section, plain }) => `${headingPath({ sections }, section)} | ${plain}`);
}
