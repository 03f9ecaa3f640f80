// The steps that end a run, each with its kind of answer.
import { chunkOf } from '../retrieval/rerank.ts';
import { ofOneVersion } from './across-versions.ts';
import { composeAnswer, composeClosest } from './compose/compose.ts';
import { excerptOf } from './compose/excerpt.ts';
import { calculationNote, unreadNotes } from './compose/notes.ts';
import { DISCLOSURES } from './disclosure.ts';
import { isRelated } from './grade.ts';
import { passagesOf, type Inquiry } from './inquiry.ts';
import { allInquiries, type Run } from './run.ts';
import { blankAnswer, type Answer, type Excerpt, type Help, type Status } from './types.ts';

const UNCHECKED_RESULTS = 3;

function helpOf({ help, options }: Run): Help | null {
  if (!help) return null;
  const { part, choices, isAnswered } = help.inquiry;
  return {
    message: DISCLOSURES[help.disclosure].message,
    contact: options.contact ?? null,
    excerpts: isAnswered ? composeAnswer(part, choices, { isOnlyPart: false, withSupport: true }) : [],
  };
}

function searched(run: Run, status: Status): Answer {
  return {
    ...blankAnswer(run.question, status),
    help: helpOf(run),
    categories: [...new Set(allInquiries(run).flatMap(({ categories }) => categories))],
    passages: passagesOf(allInquiries(run)),
    notes: run.skipped.map((ask) => `Not looked for, so ask it on its own: ${ask}`),
  };
}

/** What to offer for a part that was not answered. Someone in trouble is offered no near misses. */
function nearMisses(run: Run, inquiries: Inquiry[]): Pick<Answer, 'closest' | 'owner'> {
  const related = run.help ? undefined : inquiries.find(({ evidence }) => evidence.some(isRelated));
  const closest = related ? composeClosest(related.choices) : [];
  return { closest, owner: closest[0]?.source.owner ?? null };
}

const leadingLine = (excerpts: readonly Excerpt[]): string | undefined =>
  excerpts.flatMap(({ lines }) => lines).find(({ role }) => role === 'answer')?.quote;

export function quote(run: Run): Answer {
  const answer = searched(run, 'answered');
  const options = { isOnlyPart: run.inquiries.length === 1, withSupport: !run.options.without?.includes('support') };
  const helpLines = answer.help?.excerpts.flatMap(({ lines }) => lines.map((line) => line.quote)) ?? [];
  const parts = run.inquiries
    .map(({ part, choices, confidence, isAnswered }) => ({
      question: part.label,
      confidence,
      excerpts: isAnswered ? composeAnswer(part, ofOneVersion(choices, run.library.versions), options) : [],
    }))
    .filter(({ excerpts }) => !helpLines.includes(leadingLine(excerpts) ?? ''))
    // A disclosure in itself is no question that went unanswered.
    .filter(({ excerpts }) => excerpts.length || !run.help || run.inquiries.length > 1);
  const isWhole = parts.every(({ excerpts }) => excerpts.length) && !run.skipped.length;
  const note = calculationNote(
    run.question,
    parts.flatMap(({ excerpts }) => excerpts),
  );
  return {
    ...answer,
    ...nearMisses(
      run,
      run.inquiries.filter(({ isAnswered }) => !isAnswered),
    ),
    status: isWhole ? 'answered' : 'partial',
    parts,
    notes: [
      ...(note ? [note] : []),
      ...answer.notes,
      ...(isWhole ? [] : unreadNotes(run.documents, run.options.unreadFiles)),
    ],
  };
}

export function refuse(run: Run): Answer {
  const offered = nearMisses(run, run.inquiries);
  const hasRelated = allInquiries(run).some(({ evidence }) => evidence.some(isRelated));
  const answer = searched(run, 'refused');
  return {
    ...answer,
    ...offered,
    notes: [...answer.notes, ...unreadNotes(run.documents, run.options.unreadFiles)],
    reason: hasRelated ? 'no-answer' : 'nothing-related',
    message: hasRelated
      ? 'Not covered: the policies touch on this, but no clause was found that answers it.'
      : 'Not covered: nothing in the policies is related to this.',
    parts: run.inquiries.map(({ part, confidence }) => ({ question: part.label, confidence, excerpts: [] })),
  };
}

export function unchecked(run: Run): Answer {
  const results = allInquiries(run)[0]?.candidates.slice(0, UNCHECKED_RESULTS) ?? [];
  return {
    ...searched(run, 'failed'),
    reason: 'unchecked',
    message: 'These search results are unchecked: the model that judges whether they answer failed.',
    closest: results.map((candidate) => {
      const { from, to } = chunkOf(candidate);
      return excerptOf(
        candidate.entry.document,
        Array.from({ length: to - from }, (_, offset) => from + offset),
      );
    }),
    error: run.failure ?? null,
  };
}

export function reply(run: Run): Answer {
  const { question, smallTalk, documents, library } = run;
  const refusal = { ...blankAnswer(question, 'refused'), help: helpOf(run) };
  if (smallTalk === 'greeting')
    return {
      ...refusal,
      reason: 'greeting',
      message: 'Hello. Ask about your policies, and I will show the clause that answers.',
    };
  if (smallTalk === 'thanks') return { ...refusal, reason: 'greeting', message: 'You are welcome.' };
  if (!documents.length) {
    const message = library.chunkCount
      ? 'No policy in force matches what you chose to search. Widen the choice, or change the date.'
      : 'There are no documents yet. Add some policies, then ask again.';
    return { ...refusal, reason: 'no-documents', message };
  }
  const catalogue = documents
    .map(({ title, file, category }) => ({ title, file, category }))
    .sort((a, b) => (a.category ?? '').localeCompare(b.category ?? '') || a.title.localeCompare(b.title));
  const message =
    catalogue.length === 1 ? 'There is one policy in force.' : `There are ${catalogue.length} policies in force.`;
  return { ...blankAnswer(question, 'answered'), message, catalogue };
}
