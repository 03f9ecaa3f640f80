import { findDate, readDate } from '../english/dates.ts';
import { fieldName, findField } from './fields.ts';
import type { SelfDescription } from './self-description.ts';
import type { Clause, Metadata } from './types.ts';

type DateName = 'effectiveDate' | 'expiryDate' | 'reviewDate';

const ITSELF =
  "(?:this|these) (?:[\\w'-]+ ){0,5}?(?:policy|document|agreement|terms|version|revision|edition|procedures?|standard|code|handbook|manual|guidelines?|rules|charter|statement|notice|plan)(?: [\\w'()\"“”-]+){0,3}?";
const VERB = '(?:(?:is|are|was|were|will|shall|be|becomes?|became|has been|remains?) ){0,2}';
const STARTS =
  '(?:effective|valid|in (?:force|effect)|(?:takes?|took|(?:comes?|came|go|goes|went|enters?|entered) into) (?:effect|force)|appl(?:y|ies) from|commences?)(?: (?:on|from|as|at|since|starting|beginning|date)){0,2}';
const SPEAKS_OF_ITSELF = /^(this|these) /i;
const STARTS_ON = RegExp(`^${ITSELF} ${VERB}${STARTS}$`);
const LINE_STARTS_ON = RegExp(`^(?:(?:version|revision|rev\\.?|v) ?[\\d.]+)?\\W*(?:with effect from|${STARTS})$`);
/** The rest of "Approved 1 February 2025, effective 3 March 2025". */
const AFTER_APPROVAL = /^(?:approved|adopted|issued|published|revised)\b.{0,60}?\d[,;]? (?:and )?(?=effective )/i;
const OF_REVISION = /revis|current|latest/i;
const ENDS_ON = RegExp(
  `^${ITSELF} ${VERB}(?:expire[sd]?(?: on)?|(?:valid|effective|in force|appl(?:y|ies)) (?:until|through))$`,
);
const HAS_ENDED = RegExp(
  `^(?:\\w+: )?${ITSELF} (?:(?:is|are|was|were|has been|have been|has|have)(?: now)? (?:superseded|withdrawn|retired|rescinded|revoked|archived|expired|obsolete|deprecated)|(?:is |are )?no longer (?:in (?:force|effect)|valid|appl(?:y|ies)))(?:[.!]?$| and (?:is |has been )?(?:no longer|replaced|kept)| by (?:version|v\\d))`,
);
/** Not "is superseded by local law where…", nor a successor that has yet to begin. */
const HAS_SUCCESSOR = RegExp(
  `^(?:\\w+: )?(?:${ITSELF} (?:has|have) been (?:superseded|replaced) by|superseded by:? (?:version |v)\\d)(?!.*\\b(?:from|effect(?:ive)?|for|in part|except|where)\\b)`,
);
const IS_DRAFT = RegExp(
  `^(?:\\w+: )?(?:${ITSELF}|this) is (?:still )?(?:a |in )?(?:working )?draft(?:[.!,;]|$| and | for )`,
);

const DRAFT = '(?:(?:working|final|consultation) )?draft|proposed|unapproved|not (?:yet )?approved|pending approval';
const EXPIRED =
  'expired|superseded|superceded|withdrawn|retired|archived|obsolete|deprecated|rescinded|revoked|repealed|no longer in (?:force|effect)';
/** Too common elsewhere to count anywhere but under "Status". */
const ENDED_STATUS = /^(?:inactive|cancell?ed|replaced)\b/i;
const UNFINISHED_STATUS =
  /^\W{0,4}(?:in draft|unpublished|not (?:yet )?published|(?:work )?in progress|wip|awaiting approval)\b/i;
export const DRAFTS_FOLDER = /(?:^|\/)[_.\d -]*(?:drafts?|draft (?:policies|documents)|policy drafts)\//i;
const opensWith = (words: string): RegExp => RegExp(`^\\W{0,4}(?:${words})\\b`, 'i');
/** The word alone on a line, set off at its start, or in brackets: never as part of a phrase such as "Draft contracts". */
const stampOf = (words: string): RegExp =>
  RegExp(
    `^\\W{0,4}(?:${words})(?:\\W{0,4}$| v?\\d| for (?:review|comment|consultation|discussion)|,? not |(?::| [-–—|]) )`,
    'i',
  );
const tagOf = (words: string): RegExp => RegExp(`[([](?:${words})[)\\]]|(?: [-–—|]|\\d,?) (?:${words})$`, 'i');
const MARKS = (
  [
    ['draft', DRAFT, IS_DRAFT],
    ['expired', EXPIRED, RegExp(`${HAS_ENDED.source}|${HAS_SUCCESSOR.source}`)],
  ] as const
).map(([status, words, sentence]) => ({
  status,
  sentence,
  value: opensWith(words),
  stamp: stampOf(words),
  tag: tagOf(words),
}));

/** The ways in which site generators and note apps keep a page from being published. */
function isUnpublished({ fields }: SelfDescription, file: string): boolean {
  return (
    DRAFTS_FOLDER.test(file) ||
    /^(?:true|yes)\b/i.test(findField(fields, 'draft') ?? '') ||
    fields.some(
      ([label, value]) => /^(?:is[ _-]?)?publish(?:ed)?$/i.test(label) && /^(?:false|no)\b/i.test(value.trim()),
    )
  );
}

export function readStatus(described: SelfDescription, file: string, names: string[]): Metadata['status'] {
  const { fields, lines, top } = described;
  const stated = findField(fields, 'status');
  if (isUnpublished(described, file) || UNFINISHED_STATUS.test(stated ?? '')) return 'draft';
  if (ENDED_STATUS.test(stated ?? '')) return 'expired';
  // "Draft / Approved" is a template's choice, not a status.
  if (stated)
    return /[/|]\s*[a-z]/i.test(stated) ? null : (MARKS.find(({ value }) => value.test(stated))?.status ?? null);
  const tagged = [...names, findField(fields, 'version') ?? ''];

  const mark = MARKS.find(
    ({ stamp, tag, sentence }) =>
      tagged.some((name) => tag.test(name) || stamp.test(name)) ||
      top.some((line) => stamp.test(line)) ||
      [...lines, ...fields.map(([, value]) => value)].some((line) => sentence.test(line.slice(0, 300).toLowerCase())),
  );
  return mark?.status ?? null;
}

/** A history table's latest date is that of the version in hand. */
function latestInHistory(clauses: readonly Clause[]): string | undefined {
  const dated = clauses.flatMap(({ cells, lead, kind }) => {
    const columns = kind === 'row' ? (clauses[lead ?? -1]?.cells ?? []) : [];
    if (!/^(version|rev)/i.test(columns[0] ?? '')) return [];
    const written = cells?.[columns.findIndex((column) => fieldName(column) === 'effectiveDate')] ?? '';
    return readDate(written).map((date) => ({ date, written }));
  });
  return dated.sort((a, b) => a.date.localeCompare(b.date)).at(-1)?.written;
}

/** The words that give one of the document's dates. */
export function writtenDate({ fields, lines, clauses }: SelfDescription, name: DateName): string | undefined {
  const labelled = fields
    .filter(([text, value]) => value.length <= 120 && fieldName(text) === name)
    // A revision's date comes before the date on which the policy first applied.
    .sort(([a], [b]) => Number(OF_REVISION.test(b)) - Number(OF_REVISION.test(a)))
    .map(([, value]) => value);
  const isDate = (value: string): boolean => !!findDate(value);
  const inLine = (line: string): boolean => {
    const { before, after } = findDate(line) ?? {};
    // "Effective 1 May 2025, meals are capped" dates one rule, not the document.
    if (before === undefined || !/^\W*$|^[)|·•]/.test(after ?? '')) return false;
    return fieldName(before) === name || (name === 'effectiveDate' && LINE_STARTS_ON.test(before));
  };
  const pattern = { effectiveDate: STARTS_ON, expiryDate: ENDS_ON, reviewDate: undefined }[name];
  const inSentence = ({ plain }: Clause): boolean =>
    SPEAKS_OF_ITSELF.test(plain) && !!pattern?.test(findDate(plain)?.before ?? '');
  return (
    labelled.find(isDate) ??
    lines.map((line) => line.replace(AFTER_APPROVAL, '')).find(inLine) ??
    clauses.find(inSentence)?.plain ??
    (name === 'effectiveDate' ? latestInHistory(clauses) : undefined) ??
    labelled.find((value) => value.trim())
  );
}
