import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { storedPinsSchema, withPins, writtenPinsSchema, type Pin } from '../pins/pin.ts';
import { closedObject, validated } from '../validation.ts';
import { correctionsSchema } from '../versions/corrections.ts';

/** The publisher's settings, in a file beside the documents. */
export const SETTINGS_FILE = 'proviso.json';

/** In any case, and with the ending that Notepad adds: settings that go unnoticed would publish what they exclude. */
export function isSettingsFile(path: string): boolean {
  return /(?:^|\/)proviso\.json(?:\.txt)?$/i.test(path);
}

const text = z.string('must be text');
const texts = z.array(text, 'must be a list of texts, in square brackets');
const optional = <Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniDefault<z.ZodMiniNullable<Schema>> =>
  z._default(z.nullable(schema), null);
const isSourceUrl = (address: string): boolean => /^(?:https?:\/\/[^/\s{]+)?\/(?!\/)\S*\{path\}\S*$/i.test(address);

const fields = {
  title: optional(text),
  /** Whom someone who discloses harassment, danger or distress should reach. */
  contact: optional(text),
  /** Whom to ask when there is no answer. */
  help: optional(text),
  /** Holds until a user chooses another. */
  strictness: optional(z.enum(['lenient', 'balanced', 'strict'], 'must be "lenient", "balanced" or "strict"')),
  sampleQuestions: z._default(texts, []),
  /** Patterns as in .gitignore. They name private files, so they are never published. */
  exclude: z._default(texts, []),
  /** The paths of the spreadsheets and slides that may be published. */
  include: z._default(texts, []),
  /** Where the organisation's own page for a file is. */
  sourceUrl: optional(
    text.check(z.refine(isSourceUrl, 'must be a web address with {path} in it, such as https://example.com/{path}')),
  ),
  /** Corrections to the grouping and dates of versions. */
  documents: z._default(correctionsSchema, {}),
  /** Pinned answers. */
  answers: z._default(storedPinsSchema, []),
  /** As written; `hostedModels` checks it. */
  writer: z._default(z.unknown(), null),
};

/** As a pack holds them. A later release may have added keys, which must not keep this one from opening it. */
export const storedSettingsSchema = z.object(fields);

export type PublisherSettings = z.output<typeof storedSettingsSchema>;

export const NO_SETTINGS: PublisherSettings = z.parse(storedSettingsSchema, {});

function invalid(problem: string): ProvisoError {
  return new ProvisoError('unreadable', problem, 'Correct it; docs/publishing.md shows the format.');
}

export function parseSettings(json: string): PublisherSettings {
  let data: unknown;
  try {
    data = JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw invalid(`${SETTINGS_FILE} is not valid JSON (${(error as Error).message}).`);
  }
  const written = closedObject({ ...fields, answers: z._default(writtenPinsSchema, []) });
  return validated(written, data, SETTINGS_FILE, invalid);
}

/** A settings file with further pinned answers, and all else as it was. */
export function withAnswers(json: string, pins: readonly Pin[]): string {
  const answers = withPins(parseSettings(json).answers, pins);
  return `${JSON.stringify({ ...JSON.parse(json.replace(/^\uFEFF/, '')), answers }, null, 2)}\n`;
}
