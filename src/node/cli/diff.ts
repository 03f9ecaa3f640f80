import { stat } from 'node:fs/promises';
import type { Document } from '../../core/documents/types.ts';
import { today } from '../../core/english/dates.ts';
import { compareReleases, type FileChange } from '../../core/releases/compare-releases.ts';
import { diffDocuments } from '../../core/versions/diff.ts';
import type { Change, ChangedClause } from '../../core/versions/types.ts';
import { readDocuments } from '../collection.ts';
import { versionsOf } from '../release/changes.ts';
import { readRelease } from '../release/release.ts';
import { packAt } from '../site/pack-file.ts';
import { parseFlags, usageError, type Command } from './command.ts';
import { readOneDocument } from './one-document.ts';
import { print, printJson, warn } from './terminal.ts';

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

function printChanges(changes: readonly Change[]): void {
  changes.forEach((change, at) => {
    if (change.section && change.section !== changes[at - 1]?.section) print(change.section, 'bold');
    printChange(change);
  });
}

function diffFiles(before: Document, after: Document, asJson: boolean): void {
  const changes = diffDocuments(before, after);
  if (asJson) return printJson({ changes: changes.map(toJson) });
  printChanges(changes);
  print(summaryOf(changes));
}

/** Each clause of a file that only one side has. */
function wholeFile({ before, after }: FileChange): Change[] {
  const blank = { text: '', sections: [], clauses: [], chunks: [] };
  if (after) return before ? [] : diffDocuments({ ...after, ...blank }, after);
  return before ? diffDocuments(before, { ...before, ...blank }) : [];
}

async function diffReleases(oldPath: string, newPath: string, asJson: boolean): Promise<void> {
  const old = await readRelease(oldPath, (message) => warn(`Earlier release: ${message}`));
  const compared = compareReleases(versionsOf(old), versionsOf(await readRelease(newPath, warn)), today());
  const files = compared.map((one) => ({
    file: (one.after ?? one.before)?.file,
    oldFile: one.before?.file ?? null,
    change: one.kind,
  }));
  if (asJson) {
    const changes = compared.flatMap((one, at) =>
      [...one.changes, ...wholeFile(one)].map((change) => ({ file: files[at]?.file, ...toJson(change) })),
    );
    return printJson({ files, changes });
  }
  files.forEach(({ file, oldFile, change }, at) => {
    print(`${file}: ${change}${oldFile && oldFile !== file ? ` (compared with ${oldFile})` : ''}\n`, 'bold');
    printChanges(compared[at]?.changes ?? []);
  });
  const clauses = summaryOf(compared.flatMap(({ changes }) => changes));
  print(
    files.length
      ? `${files.length} ${files.length === 1 ? 'file differs' : 'files differ'}. Within them: ${clauses}`
      : clauses,
  );
}

/** Nothing for a folder, a pack, a site or an archive of several. */
async function onlyDocumentAt(path: string): Promise<Document | undefined> {
  if ((await packAt(path)) || (await stat(path).catch(() => undefined))?.isDirectory()) return undefined;
  const warnings: string[] = [];
  const [document, another] = await readDocuments(path, (message) => warnings.push(message));
  if (!another) for (const warning of warnings) warn(warning);
  return another ? undefined : document;
}

export const diffCommand: Command = {
  usage: ['diff OLD NEW [--json]'],
  summary: 'Show what changed between two files, folders, packs or sites, clause by clause.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { json: { type: 'boolean' } });
    const [oldPath, newPath, ...stray] = positionals;
    if (!oldPath || !newPath || stray.length) throw usageError('diff takes two paths: the old, then the new.');
    const asJson = values.json ?? false;
    const [before, after] = [await onlyDocumentAt(oldPath), await onlyDocumentAt(newPath)];
    if (before && after) diffFiles(before, after, asJson);
    else if (!before && !after) await diffReleases(oldPath, newPath, asJson);
    else {
      // A folder that holds one policy stands for it.
      diffFiles(before ?? (await readOneDocument(oldPath)), after ?? (await readOneDocument(newPath)), asJson);
    }
    return 0;
  },
};
