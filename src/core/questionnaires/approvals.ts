// What a reviewer approved in one questionnaire, offered again in the next.
import type { Excerpt } from '../answers/types.ts';
import { headingPath } from '../documents/heading-path.ts';
import { pageAt } from '../documents/pages.ts';
import type { Document } from '../documents/types.ts';
import { distinct, isSameExcerpt, stateOf, type Finding } from './findings.ts';

export interface Approval {
  question: string;
  excerpts: Excerpt[];
  words: string;
  approvedAt: number;
}

export interface Offer extends Approval {
  /** A clause of it has been reworded, removed or superseded. `excerpts` then hold it as it was. */
  hasChanged: boolean;
}

/** The excerpt as it stands in the document today, unless any line of it has changed. */
function relocated({ source, lines, label }: Excerpt, document: Document): Excerpt | undefined {
  const { clauses, sections, file, title, owner, version, effectiveDate } = document;
  const sectionOf = (index: number): string => headingPath({ sections }, index);
  const rule = lines.find(({ role }) => role === 'answer') ?? lines.find(({ role }) => role === 'support');
  const moved = lines.flatMap((line) => {
    if (line.kind === 'heading') return [line];
    // A whole clause must match, or an exception added to its end would go unnoticed.
    const same = clauses.flatMap(({ plain, section }, index) => (plain === line.plain ? [{ section, index }] : []));
    // A footnote may stand in another section, but a rule that moves to one may now bind other people.
    const inSection = same.find(({ section }) => sectionOf(section) === source.section);
    const at = (inSection ?? (line === rule ? undefined : same[0]))?.index ?? -1;
    const clause = clauses[at];
    if (!clause) return [];
    const { start, end } = clause;
    return [{ ...line, start, end, clause: at, quote: document.text.slice(start, end) }];
  });
  if (moved.length < lines.length) return undefined;
  const start = moved.find(({ role }) => role !== 'context')?.start ?? 0;
  const page = pageAt(document, start);
  return { source: { ...source, file, title, owner, version, effectiveDate, page }, label, lines: moved };
}

/** `inForce` gives the document that answers for a file today: itself, or its newer version. */
export async function offerOf(
  approval: Approval,
  inForce: (file: string) => Promise<Document | undefined>,
): Promise<Offer> {
  const excerpts: Excerpt[] = [];
  for (const excerpt of approval.excerpts) {
    const document = await inForce(excerpt.source.file);
    const current = document && relocated(excerpt, document);
    if (!current) return { ...approval, hasChanged: true };
    excerpts.push(current);
  }
  return { ...approval, excerpts, hasChanged: false };
}

/** The reviewer's choice in place of what was found, which stays among the candidates. */
export function withChoice(finding: Finding, at: number, excerpts: Excerpt[]): Finding {
  const dropped = finding.parts[at]?.excerpts ?? [];
  return {
    parts: finding.parts.map((part, position) =>
      position === at ? { ...part, excerpts, state: excerpts.length ? 'found' : 'not found' } : part,
    ),
    candidates: distinct([...excerpts, ...dropped, ...finding.candidates]).slice(distinct(excerpts).length),
    notes: finding.notes,
  };
}

/** Approving settles what was in doubt. A row that sought no clause keeps its state. */
export function approved(finding: Finding): Finding {
  const parts = finding.parts.map((part) => (part.excerpts.length ? { ...part, state: 'found' as const } : part));
  return { ...finding, parts };
}

/** Unless the search agrees, it is the reviewer's to check: a rewording may ask something else after all. */
export function withOffer(finding: Finding, question: string, offer: Offer): Finding {
  if (offer.hasChanged) {
    const parts = finding.parts.map((part) => ({ ...part, state: 'check' as const }));
    return { ...finding, parts, notes: [...finding.notes, 'The clause that was approved for it before has changed.'] };
  }
  if (!offer.excerpts.length) return finding;
  const found = finding.parts.flatMap(({ excerpts }) => excerpts);
  const isOffered = (excerpt: Excerpt): boolean => offer.excerpts.some((other) => isSameExcerpt(other, excerpt));
  if (stateOf(finding) === 'found' && found.length === offer.excerpts.length && found.every(isOffered)) return finding;
  const candidates = [...found, ...finding.candidates].filter((excerpt) => !isOffered(excerpt));
  return { ...finding, parts: [{ question, state: 'check', excerpts: offer.excerpts }], candidates };
}
