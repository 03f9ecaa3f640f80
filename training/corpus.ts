// The questions that were written while reading their answers, with the documents that they are about.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseMarkdown } from '../src/core/formats/build-document.ts';
import type { ClauseAt } from '../src/core/documents/clause-at.ts';
import { splitHeadings } from '../src/core/documents/heading-path.ts';
import type { Document } from '../src/core/documents/types.ts';
import { wordsOf } from '../src/core/english/words.ts';
import { hashOf } from '../src/core/hash.ts';
import { DATA, flags, readJsonLines } from './workbench.ts';

export interface Question {
  kind: string;
  text: string;
  /** The earlier question of a follow-up. */
  context: string;
  /** For each thing that it asks, every clause that answers, best first. */
  parts: ClauseAt[][];
  /** A clause of the chunk that it was written about. A blind question has none. */
  near?: ClauseAt;
}

/** Without its best clause, a section still answers these in part. */
export const BROAD_KINDS = ['broad', 'search', 'event'];

export interface Collection {
  name: string;
  documents: Document[];
  questions: Question[];
}

interface SourceSection {
  id: number;
  source: string;
  file: string;
  headings: string;
  clauses: string[];
  questions: { question: string; answeredBy: number[] }[];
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
function documentOf(file: string, passages: SourceSection[], firstClauses: Map<number, number>): Document {
  const title = splitHeadings(passages[0]?.headings ?? file)[0] ?? file;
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
    const path = splitHeadings(headings).slice(1);
    document.sections.push({ start, end: document.text.length, headings: path, headingSpans: [] });
    document.chunks.push({ section, from, to: document.clauses.length, context: [] });
  });
  return document;
}

/** Near-identical vulnerability tables make up a large share of the passages; a few teach as much as all. */
function isWorthKeeping({ id, clauses }: SourceSection): boolean {
  return id % 12 === 0 || !clauses.some((clause) => clause.includes('CVE-'));
}

function publicCollections(passagesFile: string): Collection[] {
  const passages = readJsonLines<SourceSection>(passagesFile).filter(isWorthKeeping);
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
      const document = documents.find((candidate) => candidate.file === file) as Document;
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
        const answers = (where.match(/\d+/g) ?? []).map((index) => ({ document, index: first + Number(index) }));
        const near = answers[0] ?? { document, index: first };
        return { kind: answers.length ? kind : 'miss', text, context, parts: [answers], near };
      });
    });
    return { name, documents, questions };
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
    return [{ ...line, parts: [answeredBy.map((index) => ({ document, index }))], near: { document, index: near } }];
  });
  return { name, documents, questions };
}

/** The models learn from `trained`. Only the scorer and the thresholds are fitted on `held-out`. */
export type Split = 'trained' | 'held-out';

/** The questions about one document in seven are held out. */
const HELD_OUT_ONE_IN = 7;

function splitOf(name: string, { near }: Question): Split {
  const hash = Number.parseInt(hashOf(`${name}/${near?.document.file}`).slice(0, 6), 16);
  return hash % HELD_OUT_ONE_IN ? 'trained' : 'held-out';
}

/** Without the public passages, only the fictional collections are used. */
export function sightedCollections(split: Split): Collection[] {
  const written = readdirSync(join(DATA, 'collections')).filter((name) =>
    existsSync(join(DATA, 'collections', name, 'questions.txt')),
  );
  return [...(flags.passages ? publicCollections(flags.passages) : []), ...written.map(writtenCollection)].map(
    ({ name, documents, questions }) => ({
      name,
      documents,
      questions: questions.filter((question) => splitOf(name, question) === split),
    }),
  );
}

/** A second model's verdict on each doubtful negative: lines of `key answers` or `key no`. */
export function readVerdicts(): Map<string, string> {
  const lines = readFileSync(join(DATA, 'checked-negatives.txt'), 'utf8').split('\n');
  return new Map(lines.map((line) => line.split(' ') as [string, string]));
}
