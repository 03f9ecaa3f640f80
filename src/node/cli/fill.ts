import { access, constants, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import { filledFile, STATE_HEADER, type Filling } from '../../core/questionnaires/filled-file.ts';
import { findEvidence, stateOf, STATES } from '../../core/questionnaires/findings.ts';
import type { Column } from '../../core/questionnaires/layout.ts';
import {
  chosenColumn,
  likelyColumns,
  openQuestionnaire,
  rowsToAnswer,
  type ColumnChoices,
  type Questionnaire,
  type Row,
} from '../../core/questionnaires/questionnaire.ts';
import { columnLetters } from '../../core/questionnaires/sheets.ts';
import { dayOf, strictnessOf } from '../ask-options.ts';
import { readCollection, type Collection } from '../collection.ts';
import { openCollection } from '../open.ts';
import { throwPathFault } from '../path-fault.ts';
import { noPositionals, parseFlags, required, usageError, type Command } from './command.ts';
import { print, showProgress, warn } from './terminal.ts';

const LISTED_COLUMNS = 4;
const EXAMPLE_CHARACTERS = 60;

async function checkOutput(file: string, out: string, mayReplace?: boolean): Promise<void> {
  const [input, output] = await Promise.all([stat(file), stat(out).catch(() => undefined)]);
  if (output && input.dev === output.dev && input.ino === output.ino)
    throw new ProvisoError(
      'usage',
      '--out is the questionnaire itself, which is never overwritten.',
      'Name a new file.',
    );
  if (output && !output.isFile()) throw new ProvisoError('usage', `${out} is not a file.`, 'Name a new file.');
  if (extname(out).toLowerCase() !== extname(file).toLowerCase())
    throw new ProvisoError('usage', 'The file goes back in the format it came in.', `End --out with ${extname(file)}.`);
  if (output?.size && !mayReplace)
    throw new ProvisoError('usage', `${out} exists, and may hold a review.`, 'Name a new file, or add --force.');
  await access(dirname(out), constants.W_OK).catch((error) => throwPathFault(dirname(out), error));
}

/** A write that fails halfway leaves what was there. */
async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  try {
    await writeFile(partial, bytes);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw new ProvisoError('storage', `Cannot write ${path} (${toFailure(error).message}).`, 'Name another --out.');
  }
}

const flagFor = (sheet: string, { number }: Column): string => `${sheet && `${sheet}!`}${columnLetters(number)}`;

/** `SHEET!C` decides one sheet. `C` or a header decides the others, but for covers and lists. */
export function chooseColumns(questionnaire: Questionnaire, flags: readonly string[]): ColumnChoices {
  const { sheets } = questionnaire;
  const likely = likelyColumns(questionnaire);
  const choices = [...likely];
  const sheetOf = (flag: string): number =>
    sheets.findIndex(({ name }) => name && flag.toLowerCase().startsWith(`${name.toLowerCase()}!`));
  for (const flag of flags.toSorted((a, b) => sheetOf(a) - sheetOf(b))) {
    const named = sheetOf(flag);
    const wanted = flag.slice(named < 0 ? 0 : (sheets[named]?.name.length ?? 0) + 1).toLowerCase();
    const matches = sheets.flatMap(({ columns }, at) => {
      if (named < 0 ? likely[at] === null : named !== at) return [];
      const column =
        columns.find(({ number }) => columnLetters(number).toLowerCase() === wanted) ??
        columns.find(({ header }) => header.toLowerCase() === wanted);
      return column || (named === at && wanted === 'none') ? [[at, column?.number ?? null] as const] : [];
    });
    if (!matches.length)
      throw new ProvisoError('usage', `No column "${flag}" holds any text.`, 'Give its letter or its header.');
    for (const [at, number] of matches) choices[at] = number;
  }
  const options = sheets.flatMap(({ name, columns }, at) =>
    (choices[at] === undefined ? columns.slice(0, LISTED_COLUMNS) : []).map((column) => {
      const sample = [column.header, column.example].filter(Boolean).join(': ').replace(/\s+/g, ' ');
      return `\n  --column "${flagFor(name, column)}"  ${sample.slice(0, EXAMPLE_CHARACTERS)}`;
    }),
  );
  if (!options.length) return choices;
  const leaving = sheets.length > 1 ? ', or leave a sheet out with --column "SHEET!none"' : '';
  throw new ProvisoError('usage', 'Which column holds the questions?', `Name it${leaving}:${options.join('')}`);
}

/** Among the policies, the questionnaire or one filled earlier would be quoted as evidence for itself. */
function withoutQuestionnaires(collection: Collection, docs: string, file: string): Collection {
  const documents = collection.documents.filter(
    (document) =>
      resolve(docs, document.file) !== resolve(file) &&
      !(['csv', 'xlsx'].includes(document.format) && document.text.includes(STATE_HEADER)),
  );
  if (documents.length && resolve(docs) !== resolve(file)) return { ...collection, documents };
  throw new ProvisoError('unreadable', `There are no policies in ${docs}.`, 'Give their folder as --docs.');
}

export const fillCommand: Command = {
  usage: ['fill FILE --docs PATH --out FILE [--column COLUMN] [--force] [--as-of DATE] [--strictness LEVEL]'],
  summary: 'Give a CSV or Excel questionnaire back with a clause, its source and a state beside each question.',
  flags: {
    '--out FILE': 'Where to write the filled copy.',
    '--column COLUMN':
      'The column of questions: its letter, its header, or SHEET!LETTER. Repeat it for several sheets.',
    '--force': 'Replace the file at --out.',
  },

  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      out: { type: 'string' },
      column: { type: 'string', multiple: true },
      force: { type: 'boolean' },
      'as-of': { type: 'string' },
      strictness: { type: 'string' },
    });
    const [file, ...strays] = positionals;
    if (!file) throw usageError('The questionnaire is missing.');
    noPositionals(strays);
    const [docs, out] = [required(values.docs, '--docs'), required(values.out, '--out')];
    const options = { asOf: dayOf(values['as-of']), strictness: strictnessOf(values.strictness) };

    // Everything that can be mistyped is checked before the slow part.
    const bytes = await readFile(file).catch((error) => throwPathFault(file, error));
    const questionnaire = await openQuestionnaire(file, bytes).catch((error: unknown) => {
      const { code, message, remedy } = toFailure(error);
      throw new ProvisoError(code, `${file} was not read. ${message}`, remedy);
    });
    await checkOutput(file, out, values.force);
    const choices = chooseColumns(questionnaire, values.column ?? []);
    const { rows, hiddenCount } = rowsToAnswer(questionnaire, choices);
    if (!rows.length) throw new ProvisoError('unreadable', `${file} shows no questions.`, 'Name their --column.');
    if (hiddenCount)
      warn(`Questions in hidden rows were left blank (${hiddenCount}). Show the rows to have them filled.`);

    const collection = withoutQuestionnaires(await readCollection(docs, warn), docs, file);
    const policies = await openCollection(collection, { onProgress: showProgress, onWarning: warn });
    const filled: (Filling & { row: Row })[] = [];
    for (const row of rows) {
      const finding = await findEvidence(row, (question, own) => policies.ask(question, { ...options, ...own }));
      showProgress('Answering', filled.push({ row, finding }), rows.length);
    }
    await writeWhole(out, await filledFile(questionnaire, choices, filled));

    for (const [at, { name }] of questionnaire.sheets.entries()) {
      const column = chosenColumn(questionnaire, choices, at);
      const count = rows.filter(({ sheet }) => sheet === at).length;
      print(column ? `Questions in column ${flagFor(name, column)}: ${count}` : `Left as it was: ${name}`);
    }
    const counts = STATES.map(
      (state) => `${filled.filter(({ finding }) => stateOf(finding) === state).length} ${state}`,
    );
    print(`Wrote ${out}: ${counts.join(', ')}.`);
    return 0;
  },
};
