import type { Document } from '../documents/types.ts';
import { today } from '../english/dates.ts';
import type { Library } from '../library/library.ts';
import { inScope } from '../library/scope.ts';
import { findVerbatim, type VerbatimMatch } from '../library/verbatim.ts';
import type { Models } from '../models/types.ts';
import { chooseVersions, type VersionChoice } from '../versions/choice.ts';
import { disclosureIn, helpPart, type Disclosure } from './disclosure.ts';
import type { AskOptions } from './options.ts';
import { isInAnotherLanguage } from './plan/language.ts';
import { planQuestion, type Part, type Plan } from './plan/plan.ts';
import { smallTalkOf, type SmallTalk } from './plan/small-talk.ts';

/** What the first step makes of a message. */
export interface Request extends Plan {
  /** As it was typed. */
  question: string;
  versions: VersionChoice;
  /** The documents that may answer: in force, and within the user's own choice. */
  documents: Document[];
  smallTalk?: SmallTalk;
  /** When the message is a keyword in another script, the clauses that hold it. */
  verbatim?: VerbatimMatch[];
  isInAnotherLanguage?: boolean;
  /** When the message discloses something, the search for the clause that says where to turn. */
  help?: { disclosure: Disclosure; part: Part };
}

export async function understand(
  question: string,
  library: Library,
  { embedder, tokenize }: Models,
  { asOf = today(), categories, files, history = [], without = [] }: AskOptions,
): Promise<Request> {
  const message = question
    .replace(/[’‘]/g, "'")
    .replace(/[^\S\n]+/g, ' ')
    .trim();
  const versions = chooseVersions(library.versions, question, asOf);
  const documents = inScope(versions.documents, { files, categories });
  const blank = { question, versions, documents, parts: [], skipped: [] };
  const verbatim = findVerbatim(message, documents);
  if (verbatim.length) return { ...blank, verbatim };
  const smallTalk = smallTalkOf(message);
  if (smallTalk) return { ...blank, smallTalk };
  const disclosure = await disclosureIn(message, embedder, history.length > 0);
  const help = disclosure && { disclosure, part: helpPart(disclosure) };
  if (!documents.length) return { ...blank, help };

  const { glossary } = library;
  const { parts, skipped } = planQuestion({ question: message, history, documents, glossary, tokenize, without });
  return {
    ...blank,
    help,
    parts,
    skipped,
    isInAnotherLanguage: isInAnotherLanguage(message, glossary, tokenize),
  };
}
