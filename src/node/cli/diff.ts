import { diffDocuments } from '../../core/versions/diff.ts';
import type { Change, ChangedClause } from '../../core/versions/types.ts';
import { parseFlags, usageError, type Command } from './command.ts';
import { readOneDocument } from './one-document.ts';
import { print, printJson } from './terminal.ts';

const changedFigures = (clause: ChangedClause | null): string[] =>
  clause?.pieces.flatMap(({ text, change }) => (change === 'figure' ? [text] : [])) ?? [];

function toJson({ section, before, after, figuresChanged }: Change): object {
  const figures = figuresChanged ? { before: changedFigures(before), after: changedFigures(after) } : null;
  return { section, before: before?.text ?? null, after: after?.text ?? null, figures };
}

/** In the marks of `git diff --word-diff`, which need no colour. */
function marked({ pieces }: ChangedClause, open: string, close: string): string {
  return pieces.map(({ text, change }) => (change ? open + text + close : text)).join('');
}

function printChange({ before, after, figuresChanged }: Change): void {
  if (before) print(`- ${after ? marked(before, '[-', '-]') : before.text}`, 'red');
  if (after) print(`+ ${before ? marked(after, '{+', '+}') : after.text}`, 'green');
  const [from, to] = [before, after].map((clause) => changedFigures(clause).join(', ') || 'none');
  if (figuresChanged && from !== to) print(`  Figures: ${from} → ${to}`, 'bold');
  print('');
}

function summaryOf(changes: readonly Change[]): string {
  if (!changes.length) return 'No clause changed.';
  const count = (counts: (change: Change) => unknown): number => changes.filter(counts).length;
  return [
    `${count(({ before, after }) => before && after)} changed (${count((change) => change.figuresChanged)} in figures)`,
    `${count(({ before }) => !before)} added`,
    `${count(({ after }) => !after)} removed.`,
  ].join(', ');
}

export const diffCommand: Command = {
  usage: ['diff OLD NEW [--json]'],
  summary: 'Show what changed between two files, clause by clause.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { json: { type: 'boolean' } });
    const [oldPath, newPath, ...stray] = positionals;
    if (!oldPath || !newPath || stray.length) throw usageError('diff takes two files: the old, then the new.');
    const changes = diffDocuments(await readOneDocument(oldPath), await readOneDocument(newPath));
    if (values.json) printJson({ changes: changes.map(toJson) });
    else {
      changes.forEach((change, at) => {
        if (change.section && change.section !== changes[at - 1]?.section) print(change.section, 'bold');
        printChange(change);
      });
      print(summaryOf(changes));
    }
    return 0;
  },
};
