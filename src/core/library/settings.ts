import { ProvisoError } from '../errors.ts';

/** The publisher's settings, in a file beside the documents. */
export const SETTINGS_FILE = 'proviso.json';

export interface PublisherSettings {
  title: string | null;
  /** Whom someone who discloses harassment, danger or distress should reach. */
  contact: string | null;
  sampleQuestions: string[];
}

export const NO_SETTINGS: PublisherSettings = { title: null, contact: null, sampleQuestions: [] };

function invalid(problem: string): ProvisoError {
  return new ProvisoError(
    'unreadable',
    `${SETTINGS_FILE} ${problem}.`,
    'Correct it; docs/documents.md shows the format.',
  );
}

function parseObject(json: string): Record<string, unknown> {
  let data: unknown;
  try {
    data = JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw invalid(`is not valid JSON (${(error as Error).message})`);
  }
  if (typeof data !== 'object' || data === null || Array.isArray(data)) throw invalid('must hold one object');
  return data as Record<string, unknown>;
}

export function parseSettings(json: string): PublisherSettings {
  const data = parseObject(json);
  const text = (name: string): string | null => {
    const value = data[name] ?? null;
    if (value !== null && typeof value !== 'string') throw invalid(`must give "${name}" as text`);
    return value;
  };
  const { sampleQuestions = [] } = data;
  if (!Array.isArray(sampleQuestions) || !sampleQuestions.every((question) => typeof question === 'string')) {
    throw invalid('must give "sampleQuestions" as a list of texts');
  }
  return { title: text('title'), contact: text('contact'), sampleQuestions };
}
