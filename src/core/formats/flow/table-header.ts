import { fieldName } from '../../documents/fields.ts';
import { countWords } from '../../documents/plain-text.ts';

const MAX_NAME_WORDS = 6;
/** Words that name a column, and are seldom a value. */
const COLUMN_WORD =
  /^(?:who|what|when|how)\b|\b(?:action|amount|approver|definition|description|details?|examples?|limit|meaning|notes?|purpose|requirements?|responsibilit(?:y|ies)|role|term|type|value)$/i;
/** A year, "Tier 2", or a band such as "Grade 1-3" and "3+ years". */
const BAND = /^(?:19|20)\d\d$|^\D+ \d$|^\D*\d{1,3}(?:\+| ?(?:[-–]|to) ?\d{1,3})\D*$/;

const holdsFigure = (text = ''): boolean => /\d/.test(text);

/** Whether a first row that is not declared a header is one. A table of labels and values has none. */
export function readsAsHeader([written = [], ...rows]: string[][]): boolean {
  // A column may give its unit, as in "Cap (£)".
  const names = written.map((name) => name.replace(/ \(\D{1,12}\)$/, ''));
  if (!rows.length || names.some((name, at) => (at > 0 && !name) || countWords(name) > MAX_NAME_WORDS)) return false;
  if (names.length > 2 && names.slice(0, 2).every((name) => fieldName(name))) return true;
  if (names.some((name) => /[.:]$|[$€£%]/.test(name))) return false;
  // Bands head their columns only where the cells below are no bands themselves.
  const isName = (name: string, at: number): boolean =>
    !holdsFigure(name) || (BAND.test(name) && !rows.every((row) => BAND.test(row[at] ?? '')));
  if (names.length > 2) return names.every(isName);
  const [label = '', value = ''] = names;
  if (fieldName(label) || /^\d/.test(label) || holdsFigure(value) || countWords(value) > 3 || !/^\p{Lu}/u.test(value))
    return false;
  const isUnlike = ([, cell = '']: string[]): boolean => holdsFigure(cell) || countWords(cell) > 3;
  return COLUMN_WORD.test(value) || rows.filter(isUnlike).length > rows.length / 2;
}
