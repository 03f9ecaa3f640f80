import { readDate } from './dates.ts';
import type { Clause, Metadata } from './types.ts';

export type Field = [label: string, value: string];

const LABELS = {
  title: /^((document|policy) )?title$/,
  documentId: /^((document|doc|policy) ?(id|no|number|ref|reference|code)|id|reference)$/,
  category: /^((document|policy) )?categor(y|ies)$/,
  owner: /^(((document|policy) )?owners?|owned by|responsible officer)$/,
  effectiveDate: /^(effective( ?(date|from|on|as of))?|date effective|valid from|in force from|commencement( date)?)$/,
} satisfies Record<keyof Metadata, RegExp>;

/** Labelled lines further down describe something else, such as the owner of one procedure. */
const OPENING_CLAUSES = 30;
const MAX_VALUE_CHARACTERS = 120;

/** `Label: value` lines and control tables near the top of a document. */
export function labelledFields(clauses: readonly Clause[]): Field[] {
  const opening = clauses.slice(0, OPENING_CLAUSES);
  return opening.flatMap(({ plain, cells, lead, group }, index): Field[] => {
    if (!cells) {
      return plain.split(/ [|·•] /).flatMap((piece): Field[] => {
        const [, label, value] = /^([^:]{2,30}):\s*(.+)$/.exec(piece) ?? [];
        return label && value ? [[label, value]] : [];
      });
    }
    const isOnlyRow = lead === index - 1 && clauses[index + 1]?.group !== group;
    const columns = isOnlyRow ? (opening[lead]?.cells ?? []) : [];
    const byColumn = columns.map((column, at): Field => [column, cells[at] ?? '']);
    const isLabelAndValue = cells.length === 2 && !Object.values(LABELS).some((label) => label.test(tidy(cells[1])));
    return isLabelAndValue ? [[cells[0] ?? '', cells[1] ?? ''], ...byColumn] : byColumn;
  });
}

function tidy(label = ''): string {
  return label
    .toLowerCase()
    .replace(/[\s_:.-]+/g, ' ')
    .trim();
}

export function findField(fields: readonly Field[], name: keyof Metadata): string | null {
  const fits = ([label, value]: Field): boolean =>
    LABELS[name].test(tidy(label)) && value.trim() !== '' && (name === 'title' || value.length <= MAX_VALUE_CHARACTERS);
  return fields.find(fits)?.[1].trim() ?? null;
}

function fromPath(name: string): string {
  const words = name.replace(/[-_]+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function titleFromFile(file: string): string {
  const [name = '', folder] = file
    .replace(/\.[^./]+$/, '')
    .split('/')
    .reverse();
  return fromPath(folder && /^_?(index|readme)$/i.test(name) ? folder : name);
}

export function readMetadata(
  file: string,
  title: string | null,
  fields: readonly Field[],
): Metadata & { warnings: string[] } {
  const written = findField(fields, 'effectiveDate');
  const dates = written ? readDate(written) : [];
  const problem = dates.length ? `could be ${dates.join(' or ')}` : 'is not a date';
  return {
    title: title ?? findField(fields, 'title') ?? titleFromFile(file),
    documentId: findField(fields, 'documentId'),
    category: findField(fields, 'category') ?? (file.includes('/') ? file.slice(0, file.indexOf('/')) : null),
    owner: findField(fields, 'owner'),
    effectiveDate: dates.length === 1 ? (dates[0] ?? null) : null,
    warnings:
      written && dates.length !== 1 ? [`Its effective date "${written}" ${problem}. Write it as YYYY-MM-DD.`] : [],
  };
}
