import { STRICTNESS_LEVELS, type Strictness } from '../core/ranking/confidence.ts';
import { readDate } from '../core/english/dates.ts';
import type { Document } from '../core/documents/types.ts';
import { ProvisoError } from '../core/errors.ts';

// The core trusts its options. These check the ones that arrive from flags, files and other programs.

export function dayOf(text: string | undefined): string | undefined {
  if (text === undefined || readDate(String(text))[0] === text) return text;
  throw new ProvisoError('usage', `Cannot read "${text}" as a date.`, 'Write it as YYYY-MM-DD.');
}

export function strictnessOf(name: string | undefined): Strictness | undefined {
  const level = STRICTNESS_LEVELS.find((known) => known === name);
  if (name === undefined || level) return level;
  throw new ProvisoError('usage', `There is no strictness "${name}".`, `Use one of: ${STRICTNESS_LEVELS.join(', ')}.`);
}

/** The library's own spellings of the names. A mistyped one would have every question refused. */
export function categoriesOf(names: readonly string[] | undefined, documents: readonly Document[]): string[] {
  const known = [...new Set(documents.flatMap(({ category }) => category ?? []))].sort();
  return (names ?? []).flatMap((name) => {
    const matches = known.filter((category) => category.toLowerCase() === name.toLowerCase());
    if (matches.length) return matches;
    const remedy = known.length ? `Use one of: ${known.join(', ')}.` : 'These documents have none, so leave it out.';
    throw new ProvisoError('usage', `There is no category "${name}".`, remedy);
  });
}
