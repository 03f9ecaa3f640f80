import type { Document } from '../documents/types.ts';
import { wordsOf } from '../english/words.ts';
import { snippetsOf, type Snippet } from './snippets.ts';
import type { Fault } from './faults.ts';
import { shapeOf, type Referents } from './referents.ts';

const NAME = String.raw`(?:\p{Lu}[\p{L}-]* (?:(?:and|&|of|at|for) )?){1,6}(?:Policy|Procedures?|Standard|Handbook|Guidelines)\b(?! \p{Lu}| (?:published|issued) by| time\b|(?<=Standard|Guidelines)(?: \(\p{Lu}{2,}\)|,? version))`;
const SENDS_READER = String.raw`(?:[Ss]ee|[Rr]ead|[Cc]onsult|[Ff]ollows?|[Rr]efer to|[Uu]nder|[Pp]er|subject to|according to|(?:accordance|line|comply|complies) with|(?:described|defined|set out|outlined|detailed|explained|listed|found|specified|given|are|is) in|(?:covered|governed|required) by|[Ss]ection [\d.]+ of)`;
const HOLDS_RULES = 'explains|describes|sets out|covers|governs|applies|lists';
const REFERENCE = new RegExp(
  String.raw`(?:\b${SENDS_READER} (?:also )?(?:(?:the|our) )?(?:company['’]s )?|^(?:The|Our) (?=${NAME} (?:${HOLDS_RULES})))(${NAME})`,
  'gu',
);
/** Words of names that a government or a standards body gave. */
const PUBLIC =
  /\b(?:Federal|National|Civil|Criminal|Government|Industry|International|Accessibility|OECD|NIST|ISO|PCI|ACAS)\b/;
/** Names that mean no document of the collection: rules at large, a contract of insurance, another body's guidance or notice. */
const NOT_OURS =
  /^(?:(?:Company|Corporate|Group) Policy|Standard Operating Procedures?|\p{Lu}{3,} Guidelines|(?!Data|Employee|Staff)\S+ Privacy Policy)$|Insurance Policy$|^Payment Card/u;
const DOCUMENT_ID = /\b[A-Z]{2,6}(?:-[A-Z]{2,6})?-\d{2,4}\b/g;

/** A name that is a link, or stands beside an address, says where it is kept. */
const pointsElsewhere = ({ source }: Snippet): boolean => /\]\(|\]\[|https?:|<a /.test(source);

/** References to policies, by name or by an ID of the collection's own series, that are not there. */
export function missingPolicies(document: Document, referents: Referents): Fault[] {
  if (referents.isPartial) return [];
  const isMissingId = (written: string): boolean => {
    const id = wordsOf(written).join(' ');
    return referents.idShapes.has(shapeOf(id)) && !referents.ids.has(id);
  };
  return snippetsOf(document).flatMap((snippet) => {
    if (pointsElsewhere(snippet) || /\b(?:supersede|replace|former|previous|withdrawn)/i.test(snippet.plain)) return [];
    const names = [...snippet.plain.matchAll(REFERENCE)].map(([, name = '']) => name);
    const missing = names.filter(
      (name) => !PUBLIC.test(name) && !NOT_OURS.test(name) && !referents.hasSomethingNamed(name),
    );
    return (missing.length ? missing : (snippet.plain.match(DOCUMENT_ID) ?? []).filter(isMissingId)).map((name) => ({
      message: `"${document.title}" refers to "${name}", which is not among the documents.`,
      span: snippet,
    }));
  });
}
