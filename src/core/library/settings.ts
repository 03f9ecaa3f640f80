import { ProvisoError } from '../errors.ts';
import { isRecord, parseCorrections } from '../versions/corrections.ts';
import type { Corrections } from '../versions/types.ts';

/** The publisher's settings, in a file beside the documents. */
export const SETTINGS_FILE = 'proviso.json';

export interface PublisherSettings {
  title: string | null;
  /** Whom someone who discloses harassment, danger or distress should reach. */
  contact: string | null;
  sampleQuestions: string[];
  /** Corrections to the grouping and dates of versions. */
  documents: Corrections;
  /** As written; `parseHosting` checks it. */
  writer: unknown;
}

export const NO_SETTINGS: PublisherSettings = {
  title: null,
  contact: null,
  sampleQuestions: [],
  documents: {},
  writer: null,
};

function invalid(problem: string): ProvisoError {
  return new ProvisoError(
    'unreadable',
    `${SETTINGS_FILE} ${problem}.`,
    'Correct it; docs/versions.md shows the format.',
  );
}

function parseObject(json: string): Record<string, unknown> {
  let data: unknown;
  try {
    data = JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw invalid(`is not valid JSON (${(error as Error).message})`);
  }
  if (!isRecord(data)) throw invalid('must hold one object');
  return data;
}

function correctionsIn({ documents = {} }: Record<string, unknown>): Corrections {
  try {
    return parseCorrections(documents);
  } catch (error) {
    throw invalid(`has a fault under "documents". ${(error as Error).message.replace(/\.$/, '')}`);
  }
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
  return {
    title: text('title'),
    contact: text('contact'),
    sampleQuestions,
    documents: correctionsIn(data),
    writer: data.writer ?? null,
  };
}
