import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { storedSettingsSchema } from '../library/settings.ts';
import { validated } from '../validation.ts';
import { correctionsSchema } from '../versions/corrections.ts';
import { changeLogSchema } from './change-log.ts';
import { isLocked } from './lock.ts';

export const PACK_EXTENSION = '.proviso';
export const PACK_FORMAT = 'proviso-pack';
export const PACK_VERSION = 2;
export const INDEX_FILE = 'pack.json';

export const PARTS = ['original', 'document', 'vectors'] as const;
export type Part = (typeof PARTS)[number];

const header = z.object({ format: z.literal(PACK_FORMAT), version: z.int().check(z.positive()) });

const indexSchema = z.extend(header, {
  createdAt: z.string(),
  settings: storedSettingsSchema,
  unreadFiles: z.array(z.string()),
  unreadCount: z.optional(z.int()),
  changeLog: z.optional(changeLogSchema),
  published: z.optional(z.object({ files: z.array(z.string()), ownCorrections: correctionsSchema })),
  documents: z.array(
    z.object({
      file: z.string().check(z.minLength(1)),
      parser: z.int(),
      embedder: z.string(),
      sha256: z.record(z.enum(PARTS), z.string()),
    }),
  ),
});

/** The table of contents of a pack. */
export type PackIndex = z.output<typeof indexSchema>;

export const partPath = (position: number, part: Part): string => `${position}/${part}`;

export function damaged(problem: string): ProvisoError {
  return new ProvisoError('unreadable', `The pack is damaged: ${problem}.`, 'Get another copy, or export it again.');
}

/** By its name or, since mail and chat programs rename files, by the first entry of the zip. */
export function isPack(file: string, opening: Uint8Array): boolean {
  const text = String.fromCharCode(...opening.subarray(0, 30 + INDEX_FILE.length));
  const opensWithIndex =
    text.startsWith('PK\x03\x04') && opening[26] === INDEX_FILE.length && text.endsWith(INDEX_FILE);
  return opensWithIndex || isLocked(opening) || file.toLowerCase().endsWith(PACK_EXTENSION);
}

export function parseIndex(json: string): PackIndex {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw damaged(`${INDEX_FILE} is not valid JSON`);
  }
  const fault = (problem: string): ProvisoError => damaged(problem.replace(/\.$/, ''));
  const { version } = validated(header, data, INDEX_FILE, fault);
  if (version > PACK_VERSION) {
    throw new ProvisoError(
      'unreadable',
      `The pack was made by a newer Proviso: it has format ${version}, and this one reads up to ${PACK_VERSION}.`,
      'Update Proviso, or add the original documents.',
    );
  }
  const index = validated(indexSchema, data, INDEX_FILE, fault);
  if (new Set(index.documents.map(({ file }) => file)).size < index.documents.length) {
    throw damaged('it lists a file twice');
  }
  return index;
}
