import { ask } from '../src/core/answers/ask.ts';
import type { AskOptions } from '../src/core/answers/options.ts';
import { toResult } from '../src/core/answers/result.ts';
import { cacheOf, embedDocument } from '../src/core/library/entry.ts';
import type { Library } from '../src/core/library/library.ts';
import type { Models } from '../src/core/models/types.ts';
import { judge, judgeTwin, type Marks, type Response } from './judge.ts';
import type { Question } from './questions.ts';
import { clausesHolding, withoutClauses } from './twins.ts';

export interface Row {
  question: Question;
  /** That of the document with the first fact. */
  category: string | null;
  response: Response;
  marks: Marks;
}

export type Respond = (question: Question) => Promise<Response>;

export function pipeline(library: Library, models: Models, options: AskOptions): Respond {
  return async ({ question, history }) => toResult(await ask(library, models, question, { ...options, history }));
}

/** Runs `task` while a document lacks some clauses, and then puts them back. */
export async function whileRemoved<Outcome>(
  library: Library,
  { embedder }: Models,
  file: string,
  removed: number[],
  task: () => Promise<Outcome>,
): Promise<Outcome> {
  const entry = library.get(file);
  if (!entry) return task();
  library.set(
    await embedDocument(withoutClauses(entry.document, new Set(removed)), embedder, { cache: cacheOf([entry]) }),
  );
  try {
    return await task();
  } finally {
    library.set(entry);
  }
}

/** Asks every question. With `twinModels`, each one-fact question is asked again without its answer. */
export async function askAll(
  questions: readonly Question[],
  library: Library,
  respond: Respond,
  twinModels?: Models,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const question of questions) {
    const [fact, anotherFact] = question.facts;
    const document = fact && library.get(fact.file)?.document;
    const response = await respond(question);
    const marks = judge(question, response, (file) => library.get(file)?.document.text);
    if (twinModels && document && !anotherFact) {
      const twin = await whileRemoved(library, twinModels, fact.file, clausesHolding(document, fact.quote), () =>
        respond(question),
      );
      Object.assign(marks, judgeTwin(question, twin));
    }
    rows.push({ question, category: document?.category ?? null, response, marks });
  }
  return rows;
}
