// The long path: what a language model can add when the grader is unsure. A part is known by its position.
import type { SecondLook } from '../answers/options.ts';
import { readMessage } from '../answers/plan/parts.ts';
import type { Answer, Excerpt, PartAnswer, PartEvidence } from '../answers/types.ts';
import { isSureEnough } from '../ranking/confidence.ts';
import { impatiently } from './chat.ts';
import { isOn, type Writer, type WritingOptions } from './options.ts';
import { review, rewrite, type Asking, type Opinion } from './second-opinion.ts';

const EVEN_ODDS = 0.5;
const UNREADABLE = 'The language model’s second opinion could not be read, so it wrote nothing.';
const DOUBTED = 'The language model doubts that the clauses answer, so it wrote nothing.';

/** Why a quoted part gets no prose. */
export interface Doubt {
  position: number;
  reason: string;
}

/** What there is to write from. */
export interface Material {
  answer: Answer;
  /** One for each of the answer's parts. */
  evidence: readonly PartEvidence[];
  doubts: readonly Doubt[];
}

/** What the second search gave for one part. */
export interface SecondResult {
  look: SecondLook;
  /** What the grader passed. */
  passed: Excerpt[];
  /** What would be quoted if the grader were overturned. */
  closest: Excerpt[];
}

function isUnsure({ confidence, excerpts, unsure = false }: PartAnswer): boolean {
  if (excerpts.length) return confidence < EVEN_ODDS || !isSureEnough(confidence, 'strict');
  return unsure;
}

/** The positions of the parts for which the long path could change something. */
export function unsurePositions({ parts }: Answer, options: WritingOptions): number[] {
  return parts.flatMap((part, position) => {
    const mayChange =
      isOn('rewriting', options) || (isOn('second-grade', options) && (part.excerpts.length || options.mayOverturn));
    return mayChange && (isUnsure(part) || !isOn('short-path', options)) ? [position] : [];
  });
}

const quotesAt = ({ parts }: Answer, position: number): Excerpt[] => parts[position]?.excerpts ?? [];

/** The situation stands in the question itself, since a small model passes over the background. */
function askingOf({ question, parts }: Answer, position: number, { turns }: WritingOptions): Asking {
  const { situation } = readMessage(question.replace(/[’‘]/g, "'"));
  const others = parts.filter((_, at) => at !== position).map((part) => part.question);
  return {
    part: [situation, parts[position]?.question].filter(Boolean).join(' '),
    context: [turns?.at(-1)?.question, ...others].filter(Boolean).join(' '),
  };
}

function askAgain(secondLooks: readonly SecondLook[], writer: Writer, options: WritingOptions): Promise<Answer> {
  return impatiently(writer.askAgain({ secondLooks, withEvidence: true }), options);
}

export async function rewriteUnsure(
  answer: Answer,
  positions: readonly number[],
  { model }: Writer,
  options: WritingOptions,
): Promise<{ looks: SecondLook[]; doubts: Doubt[] }> {
  const looks: SecondLook[] = [];
  const doubts: Doubt[] = [];
  for (const position of positions) {
    const asking = askingOf(answer, position, options);
    const wordings = isOn('rewriting', options) ? await rewrite(model, asking, options) : [];
    if (wordings) looks.push({ position, wordings });
    else if (quotesAt(answer, position).length) doubts.push({ position, reason: UNREADABLE });
  }
  return { looks, doubts };
}

export async function searchAgain(
  looks: readonly SecondLook[],
  evidence: readonly PartEvidence[],
  writer: Writer,
  options: WritingOptions,
): Promise<SecondResult[]> {
  const second = looks.some(({ wordings }) => wordings.length) ? await askAgain(looks, writer, options) : undefined;
  return looks.map((look, at) => ({
    look,
    passed: second?.parts[at]?.excerpts ?? [],
    closest: (second?.evidence?.[at] ?? evidence[look.position])?.excerpts ?? [],
  }));
}

function beyond(quoted: readonly Excerpt[], found: readonly Excerpt[]): Excerpt[] {
  const keyOf = ({ source, lines }: Excerpt): string => `${source.file} ${lines.map(({ start }) => start).join()}`;
  return found.filter((excerpt) => !quoted.map(keyOf).includes(keyOf(excerpt)));
}

/** Whether a refused part is to be quoted after all. Unless it may overturn, the model can only hold the grader back. */
async function deservesQuoting(
  { passed, closest }: SecondResult,
  opinionOf: (excerpts: Excerpt[]) => Promise<Opinion | undefined>,
  options: WritingOptions,
): Promise<boolean> {
  if (!isOn('second-grade', options)) return passed.length > 0;
  const candidates = passed.length || !options.mayOverturn ? passed : closest;
  const opinion = candidates.length ? await opinionOf(candidates) : undefined;
  return Boolean(opinion?.answers && opinion.hasClause);
}

/**
 * The answer with the accepted parts quoted. Its status, notes and room for quotes depend on every part, so it is made
 * anew. The other parts get no new wordings, so they find what they found at first.
 */
async function revised(
  first: Material,
  accepted: readonly SecondLook[],
  writer: Writer,
  options: WritingOptions,
): Promise<Material> {
  const looks = first.answer.parts.map(
    (_, position) => accepted.find((look) => look.position === position) ?? { position, wordings: [] },
  );
  const { evidence = [], ...answer } = await askAgain(looks, writer, options);
  return answer.status === 'failed' ? first : { ...first, answer, evidence };
}

/** Quotes that were shown stay. What the second search found for their part is only offered to the writer. */
export async function reviewUnsure(
  first: Material,
  results: readonly SecondResult[],
  windowTokens: number,
  writer: Writer,
  options: WritingOptions,
): Promise<Material> {
  const { answer } = first;
  const doubts = [...first.doubts];
  const accepted: SecondLook[] = [];
  const offered = new Map<number, Excerpt[]>();
  for (const result of results) {
    const { position } = result.look;
    const opinionOf = (excerpts: Excerpt[]): Promise<Opinion | undefined> =>
      review(writer.model, askingOf(answer, position, options), excerpts, windowTokens, options);
    const quoted = quotesAt(answer, position);
    if (!quoted.length) {
      if (await deservesQuoting(result, opinionOf, options)) accepted.push({ ...result.look, isAccepted: true });
      continue;
    }
    const found = beyond(quoted, result.passed);
    offered.set(position, found);
    if (!isOn('second-grade', options)) continue;
    const opinion = await opinionOf([...quoted, ...found]);
    if (!opinion?.answers) doubts.push({ position, reason: opinion ? DOUBTED : UNREADABLE });
  }
  const latest = accepted.length ? await revised(first, accepted, writer, options) : first;
  const evidence = latest.evidence.map((part, position) => ({
    ...part,
    excerpts: [...(offered.get(position) ?? []), ...part.excerpts],
  }));
  return { answer: latest.answer, evidence, doubts };
}
