// What was read from a file, which a site ships in place of a file that may hide something.
// It is a stored format: docs/stored-formats.md is the reference.
import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import type { Conversion } from '../documents/types.ts';
import { damaged } from './faults.ts';

const OPENING = '{"provisoTranscript":1,';

const schema = z.object({
  format: z.enum(['html', 'docx', 'pdf', 'odt', 'mhtml', 'xlsx', 'csv', 'pptx']),
  text: z.string(),
  fallbackTitle: z.optional(z.string()),
  margins: z.optional(z.array(z.string())),
  pageStarts: z.optional(z.array(z.int())),
  unreadPages: z.optional(z.array(z.int())),
  recognisedPages: z.optional(
    z.array(z.object({ page: z.int(), doubts: z.array(z.object({ start: z.int(), end: z.int() })) })),
  ),
  warnings: z.optional(z.array(z.string())),
});

export function isTranscript(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, OPENING.length), true) === OPENING;
}

/** Only the fields of the schema are written, so nothing that a reader adds later is published unnoticed. */
export function writeTranscript(conversion: Conversion): Uint8Array {
  return strToU8(OPENING + JSON.stringify(z.parse(schema, conversion)).slice(1));
}

export function readTranscript(bytes: Uint8Array): Conversion {
  try {
    return z.parse(schema, JSON.parse(strFromU8(bytes)));
  } catch {
    throw damaged('a transcript');
  }
}
