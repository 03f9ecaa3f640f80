import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseMarkdown } from '../src/core/formats/build-document.ts';
import type { Document } from '../src/core/documents/types.ts';
import { hashOf } from '../src/core/hash.ts';
import { wordsOf } from '../src/core/english/words.ts';
import { DATA, readJsonLines } from './workbench.ts';

export interface Question {
  kind: string;
  text: string;
  /** The earlier question of a follow-up. */
  context: string;
  file: string;
  /** Indexes into the document's clauses, best first. Empty for a near miss. */
  answeredBy: number[];
  /** A clause of the chunk that the question was written about. */
  near: number;
}

export interface Collection {
  name: string;
  documents: Document[];
  questions: Question[];
  heldOutFiles: Set<string>;
}

interface Passage {
  id: number;
  source: string;
  file: string;
  headings: string;
  clauses: string[];
  questions: { question: string; answeredBy: number[] }[];
}

/** One document in seven is never trained on. Checkpoints and thresholds are chosen on those. */
const HELD_OUT_ONE_IN = 7;

function collectionOf(name: string, documents: Document[], questions: Question[]): Collection {
  const isHeldOut = (file: string): boolean =>
    Number.parseInt(hashOf(`${name}/${file}`).slice(0, 6), 16) % HELD_OUT_ONE_IN === 0;
  return { name, documents, questions, heldOutFiles: new Set(documents.map(({ file }) => file).filter(isHeldOut)) };
}

interface Line {
  location: string;
  kind: string;
  where: string;
  text: string;
  context: string;
}

/** Reads `@location` headers, each followed by lines of `kind | where | [earlier >> ]question`. */
function readLines(path: string): Line[] {
  let location = '';
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('@')) location = line.slice(1).trim();
      const [kind = '', where = '', question] = line.split(' | ');
      const [text = '', context = ''] = question?.split(' >> ').reverse() ?? [];
      return question ? [{ location, kind, where, text, context }] : [];
    });
}

/** Passages come as plain clauses, so each becomes a section and a chunk as it stands. */
function documentOf(file: string, passages: Passage[], firstClauses: Map<number, number>): Document {
  const title = passages[0]?.headings.split(' > ')[0] ?? file;
  const document = { ...parseMarkdown(file, ''), title, sections: [] as Document['sections'] };
  passages.forEach(({ id, headings, clauses }, section) => {
    const from = document.clauses.length;
    const start = document.text.length;
    firstClauses.set(id, from);
    for (const plain of clauses) {
      const span = { start: document.text.length, end: document.text.length + plain.length };
      document.clauses.push({ ...span, plain, kind: 'sentence', section, block: document.clauses.length });
      document.text += `${plain}\n\n`;
    }
    const path = headings.split(' > ').slice(1);
    document.sections.push({ start, end: document.text.length, headings: path, headingSpans: [] });
    document.chunks.push({ section, from, to: document.clauses.length, context: [] });
  });
  return document;
}

/** Near-identical vulnerability tables make up a large share of the passages; a few teach as much as all. */
function isWorthKeeping({ id, clauses }: Passage): boolean {
  return id % 12 === 0 || !clauses.some((clause) => clause.includes('CVE-'));
}

function publicCollections(passagesFile: string): Collection[] {
  const passages = readJsonLines<Passage>(passagesFile).filter(isWorthKeeping);
  const written = readdirSync(join(DATA, 'passages')).flatMap((name) => readLines(join(DATA, 'passages', name)));
  return [...new Set(passages.map(({ source }) => source))].map((name) => {
    const own = passages.filter(({ source }) => source === name);
    const firstClauses = new Map<number, number>();
    const documents = [...new Set(own.map(({ file }) => file))].map((file) =>
      documentOf(
        file,
        own.filter((passage) => passage.file === file),
        firstClauses,
      ),
    );
    const questions = own.flatMap(({ id, file, questions: given }) => {
      const first = firstClauses.get(id) ?? 0;
      const lines = [
        ...given.map(({ question, answeredBy }) => ({
          kind: 'given',
          text: question,
          context: '',
          where: answeredBy.join(),
        })),
        ...written.filter(({ location }) => location === String(id)),
      ];
      return lines.map(({ kind, text, context, where }) => {
        const answeredBy = (where.match(/\d+/g) ?? []).map((index) => first + Number(index));
        return {
          kind: answeredBy.length ? kind : 'miss',
          text,
          context,
          file,
          answeredBy,
          near: answeredBy[0] ?? first,
        };
      });
    });
    return collectionOf(name, documents, questions);
  });
}

/** The clause in which a few quoted words stand, or else begin. */
function findClause({ text, clauses }: Document, quote: string): number {
  const fold = (source: string): string => ` ${wordsOf(source).join(' ')} `;
  const holds = (from: number, to: number): boolean =>
    fold(text.slice(clauses[from]?.start, clauses[to]?.end)).includes(fold(quote));
  const within = clauses.findIndex((_, index) => holds(index, index));
  return within >= 0 ? within : clauses.slice(1).findIndex((_, index) => holds(index, index + 1));
}

function writtenCollection(name: string): Collection {
  const folder = join(DATA, 'collections', name);
  const documents = readdirSync(join(folder, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => parseMarkdown(file, readFileSync(join(folder, 'docs', file), 'utf8')));
  let near = 0;
  const questions = readLines(join(folder, 'questions.txt')).flatMap(({ location: file, where, ...line }) => {
    const document = documents.find((candidate) => candidate.file === file);
    const answeredBy = document && where !== '-' ? where.split(' ;; ').map((quote) => findClause(document, quote)) : [];
    if (!document || answeredBy.includes(-1)) return [];
    near = Math.min(answeredBy[0] ?? near, document.clauses.length - 1);
    return [{ ...line, file, answeredBy, near }];
  });
  return collectionOf(name, documents, questions);
}

/** Without the public passages, only the fictional collections are used. */
export function loadCollections(passagesFile?: string): Collection[] {
  const written = readdirSync(join(DATA, 'collections')).filter((name) =>
    existsSync(join(DATA, 'collections', name, 'questions.txt')),
  );
  return [...(passagesFile ? publicCollections(passagesFile) : []), ...written.map(writtenCollection)];
}

/** A second model's verdict on each doubtful negative: lines of `key answers` or `key no`. */
export function readVerdicts(): Map<string, string> {
  const lines = readFileSync(join(DATA, 'checked-negatives.txt'), 'utf8').split('\n');
  return new Map(lines.map((line) => line.split(' ') as [string, string]));
}
