import type { Clause, Field } from './types.ts';

const OF_DOCUMENT = '(?:(?:document|doc|policy|procedure|standard|version|revision|current) )?';
const label = (pattern: string): RegExp => RegExp(`^${OF_DOCUMENT}(?:${pattern})$`);

const LABELS = {
  title: /^((document|policy) )?title$|^(document|policy) name$/,
  documentId:
    /^((document|doc|policy|procedure|sop) ?(id|no|number|ref|reference|code|#)|id|reference( no| number)?|ref)$/,
  category: /^((document|policy) )?categor(y|ies)$/,
  owner:
    /^(((document|policy) )?owners?|owned by|responsible (officer?|official|department|unit|executive)|(document|policy) (sponsor|custodian|steward)|issuing (authority|office))$/,
  version: label('(version|ver|revision|rev)( no| number| #)?'),
  status: label('status|state'),
  draft: /^(is )?draft$/,
  effectiveDate: label(
    '(date (policy )?|(current version|revised|latest|new|last (updated|revised) and) )?(effective( ?/ ?revis(ed|ion))?|valid|applicable|applies|operative|in (force|effect)|with effect|(takes?|comes? into|came into|entry into) (effect|force))' +
      '( ?(date|from|on|since|starting|as (of|at|from)))?( date)?( of (this |the |current )*(policy|document|version|revision))?|eff date|effectivity( date)?|commence(s|ment)( date| on)?|' +
      '(implementation|start|go live) date|date of (effect|commencement|implementation|entry into force)',
  ),
  expiryDate: label(
    'expir(y|es|ed|ation)( ?(date|on))?|date of expir(y|ation)|(valid|effective|in force|applies) (until|to|through|till)|sunset( date)?|end date|' +
      '(archived?|deprecated|retired|withdrawn|superseded)( on| date)?',
  ),
  reviewDate: label(
    '(date of )?next (scheduled )?(review|revision)( date| due| due date| by| on)?|review ?(date|due|due date|by)|(due for|to be) review(ed)?( by)?',
  ),
};

export type FieldName = keyof typeof LABELS;

/** "Policy No. HR-12" needs no colon. */
const BARE_ID = /^(\w+\.? (?:id|no\.?|number|ref\.?|#)) ((?=\S*\d)[\w./-]{1,30})$/i;
/** What a template holds until it is filled in. */
const BLANK = /^(?:[<[{].*[>\]}]|n\/?a|none|tb[acd]|[-–—_]+)$/i;

const MAX_LABEL_CHARACTERS = 40;
const MAX_VALUE_CHARACTERS = 120;

export function fieldName(text = ''): FieldName | undefined {
  if (text.length > MAX_LABEL_CHARACTERS) return undefined;
  const words = text
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/\(.*\)|^[\d. ]+/g, '')
    .replace(/[\s_:.-]+/g, ' ')
    .trim();
  return (Object.keys(LABELS) as FieldName[]).find((name) => LABELS[name].test(words));
}

export function findField(fields: readonly Field[], name: FieldName): string | null {
  const fits = ([text, value]: Field): boolean =>
    value.trim() !== '' &&
    (name === 'title' || (value.length <= MAX_VALUE_CHARACTERS && !BLANK.test(value.trim()))) &&
    fieldName(text) === name;
  return fields.find(fits)?.[1].trim().normalize() ?? null;
}

/** The known label that the words end with, as in "Finance Effective date". */
function trailingLabel(text: string): string | undefined {
  const words = text.split(' ');
  return [4, 3, 2, 1]
    .map((count) => words.slice(-count).join(' '))
    .find((end) => /^\p{Lu}/u.test(end) && fieldName(end));
}

/** Each `Label: value` of a line, which may hold several. */
export function lineFields(line: string): Field[] {
  return line.split(/ [|·•] /).flatMap((piece): Field[] => {
    const [first = '', ...rest] = piece.split(/ ?[:：](?!\d\d\b|\/\/) ?/);
    if (!rest.length) {
      const [, text, value] = /^(.{2,30}?) [-–—] (.+)$/.exec(piece) ?? [];
      if (text && value) return [[text, value]];
      const [, label, id] = BARE_ID.exec(piece) ?? [];
      return label && id ? [[label, id]] : [];
    }
    const fields: Field[] = [[first, '']];
    rest.forEach((part, index) => {
      const next = index < rest.length - 1 ? trailingLabel(part) : undefined;
      const open = fields.at(-1) as Field;
      open[1] += `${open[1] && ': '}${part.slice(0, part.length - (next?.length ?? 0))}`;
      if (next) fields.push([next, '']);
    });
    return fields.map(([text, value]) => [text, value.replace(/[ ,;]{1,3}$/, '')]);
  });
}

/** Elsewhere in a table these are labels, as in "Withdrawn | 1 May 2025". */
const STATUS_WORD =
  /^(?:draft|archived|deprecated|expired|retired|withdrawn|superseded|obsolete|effective|valid|in force)$/i;

function rowFields(clauses: readonly Clause[], index: number): Field[] {
  const { cells = [], lead, group } = clauses[index] as Clause;
  const isOnlyRow = lead === index - 1 && clauses[index + 1]?.group !== group;
  const columns = isOnlyRow ? (clauses[lead]?.cells ?? []) : [];
  const sideBySide = cells.flatMap((cell, at): Field[] => {
    const value = cells[at + 1];
    if (fieldName(cell) === 'status' && value && STATUS_WORD.test(value)) return [[cell, value]];
    const isPair = cells.length % 2 === 0 && at % 2 === 0 && value && !fieldName(value);
    // In a wider header, "Version | Date | Author | Change" are all names of columns.
    const namesColumns =
      clauses[index]?.kind === 'header' && cells.length > 2 && !cells.some((text) => /\d/.test(text));
    return isPair && !namesColumns ? [[cell, value]] : lineFields(cell);
  });
  return [...sideBySide, ...columns.map((column, at): Field => [column, cells[at] ?? ''])];
}

/** The labelled lines and control tables among some of a document's clauses. */
export function labelledFields(clauses: readonly Clause[], indexes: readonly number[]): Field[] {
  return indexes.flatMap((index): Field[] => {
    const clause = clauses[index];
    if (!clause || clause.kind === 'code') return [];
    if (clause.cells) return rowFields(clauses, index);
    const next = clauses[index + 1];
    const isValueBelow = fieldName(clause.plain) && next && !next.cells && !next.plain.includes(':');
    // A full stop in "Doc. No." or "1. March" ends a clause early.
    const runsOn = next?.block === clause.block && /: \d\d?\.$/.test(clause.plain);
    if (isValueBelow && !/^draft/i.test(clause.plain)) return [[clause.plain, next.plain]];
    return lineFields(runsOn ? `${clause.plain} ${next.plain}` : clause.plain);
  });
}
