// A release is what a site would hold of a folder: only what a reader of the finished policies would see.
// `publish`, `serve`, `check`, `diff` and the MCP server all start from it.
import type { Document } from '../../core/documents/types.ts';
import { DRAFTS_FOLDER } from '../../core/documents/validity.ts';
import { today } from '../../core/english/dates.ts';
import { describeFailure } from '../../core/errors.ts';
import type { ReadingAids } from '../../core/formats/aids.ts';
import { mayHoldPolicy } from '../../core/formats/expand.ts';
import { unreadable } from '../../core/formats/faults.ts';
import { convert, documentOf, type SourceFile } from '../../core/formats/read.ts';
import { formatByName, FORMATS, isLitter } from '../../core/formats/registry.ts';
import { SETTINGS_FILE } from '../../core/library/settings.ts';
import { unreadOf } from '../../core/packs/pack.ts';
import { describeBrokenPin, sortPins, type BrokenPin } from '../../core/pins/standing.ts';
import { newerUnreadFiles, unnamedVersionOf } from '../../core/versions/caveats.ts';
import { correctionsAmong } from '../../core/versions/corrections.ts';
import { Versions } from '../../core/versions/versions.ts';
import { hostedModels } from '../../core/writing/hosting.ts';
import { keptOutOf } from '../built-site.ts';
import { readPath, warnOfFaults, type Collection, type ReadFile, type Warn } from '../collection.ts';
import { readingAids, type OnProgress } from '../reading-aids.ts';
import { restrictionOf, unlistingOf } from './markings.ts';
import { visibleFile, type VisibleFile } from './visible-file.ts';

export interface LeftOut {
  file: string;
  reason: string;
}

export interface Release extends Collection {
  files: VisibleFile[];
  /** What could not be read, as visitors are told it: by the published policy that it may replace, or else counted. */
  unread: { unreadFiles: string[]; unreadCount: number };
  /** For the publisher alone. */
  leftOut: LeftOut[];
  /** Kept out of the settings, since they may quote what is no longer published. */
  brokenPins: BrokenPin[];
}

interface Candidate extends ReadFile {
  visible: VisibleFile;
  unlisting?: string;
  restriction?: string;
}

const DRAFT = 'It is a draft.';
const UNNAMED = `A spreadsheet or slides are published only if "include" in ${SETTINGS_FILE} names the file.`;

async function readCandidate(source: SourceFile, aids: ReadingAids): Promise<Candidate> {
  const conversion = await convert(source, { aids });
  const document = documentOf(source, conversion);
  return {
    ...source,
    document,
    visible: await visibleFile(source, conversion, document),
    unlisting: unlistingOf(document, source.bytes),
    restriction: restrictionOf(document, conversion.margins),
  };
}

function withoutNames(files: readonly string[], documents: readonly Document[], alreadyCounted = 0): Release['unread'] {
  const doubted = documents.map((document) => ({
    document,
    newer: files.length ? newerUnreadFiles(document, files) : [],
  }));
  const isDescribed = new Set(doubted.flatMap(({ newer }) => newer));
  return {
    unreadFiles: [
      ...new Set(doubted.flatMap(({ document, newer }) => (newer.length ? unnamedVersionOf(document) : []))),
    ],
    unreadCount: files.length - isDescribed.size + alreadyCounted,
  };
}

export async function readRelease(path: string, warn: Warn, onProgress?: OnProgress): Promise<Release> {
  const read = (source: SourceFile): Promise<Candidate> =>
    readCandidate(source, readingAids(source.file, warn, onProgress));
  const reading = await readPath(path, warn, { read, staysInside: true });
  const { settings, listing, pack } = reading;
  const isKeptOut = await keptOutOf(listing?.searchIndex);
  // Better that the publisher hears of a faulty setting than that staff do.
  hostedModels(settings.writer);
  const targets = new Map(listing?.files.map(({ file, target = file }) => [file, target]));

  const included = new Set(
    settings.include.map((path) =>
      path
        .normalize()
        .replaceAll('\\', '/')
        .replace(/^\.?\//, ''),
    ),
  );
  const isUnnamed = (file: string, format = formatByName(file)): boolean =>
    !!format && FORMATS[format].kind !== 'document' && !included.has(file.normalize());

  function reasonAgainst({ file, document, unlisting }: Candidate): string | undefined {
    const { status = document.status } = settings.documents[file] ?? {};
    const target = targets.get(file) ?? file;
    if (status === 'draft') return DRAFT;
    if (isUnnamed(file, document.format)) return UNNAMED;
    if (target !== file && (DRAFTS_FOLDER.test(target) || isLitter(target)))
      return 'It is a link to a draft or a hidden file.';
    if (isKeptOut(file)) return "The site's own search leaves it out.";
    return unlisting && `Its ${unlisting} keeps it out of search.`;
  }

  const withheld = reading.files.flatMap((candidate) => {
    const reason = reasonAgainst(candidate);
    return reason ? [{ file: candidate.file, reason }] : [];
  });
  const isWithheld = new Set(withheld.map(({ file }) => file));
  const kept = reading.files.filter(({ file }) => !isWithheld.has(file));
  const failed = reading.failed.filter(({ file }) => !DRAFTS_FOLDER.test(file) && !isUnnamed(file));
  const leftOut = [
    ...withheld,
    ...reading.excluded.map((file) => ({ file, reason: `It matches "exclude" in ${SETTINGS_FILE}.` })),
    ...(listing?.linksOut ?? []).map((file) => ({ file, reason: 'It is a link that leads outside the folder.' })),
    ...reading.failed.map(({ file, failure }) => ({
      file,
      reason: DRAFTS_FOLDER.test(file) ? DRAFT : `It could not be read. ${describeFailure(failure)}`,
    })),
  ].sort((a, b) => (a.file < b.file ? -1 : 1));

  warnOfFaults({ documents: kept.map(({ document }) => document), failed }, warn);
  for (const { file, restriction } of kept) {
    if (!restriction) continue;
    warn(`${file} calls itself "${restriction}", and is included. If staff should not see it, add it to "exclude".`);
  }
  const present = new Set([...reading.files, ...reading.failed].map(({ file }) => file.normalize()));
  for (const path of included) {
    if (!present.has(path)) warn(`"include" in ${SETTINGS_FILE} names ${path}, and no such file was read.`);
  }
  if (!kept.length) {
    const [first] = withheld;
    throw first
      ? unreadable(`Nothing at ${path} can be published. ${first.file}: ${first.reason}`, 'Add a finished policy.')
      : unreadable(`No document could be read at ${path}.`, 'Name a policy, or a folder that holds some.');
  }

  const isKept = new Set(kept.map(({ file }) => file));
  const corrections = correctionsAmong(settings.documents, (file) => isKept.has(file));
  // A correction of a misspelt file is dropped with those of the files left out, so it is reported here.
  if (JSON.stringify(corrections) !== JSON.stringify(settings.documents)) {
    for (const warning of new Versions(reading.documents, settings.documents).warnings) warn(warning);
  }
  const files = kept.map(({ visible }) => visible);
  const documents = files.map(({ document }) => document);
  const unread = withoutNames(
    failed.filter(mayHoldPolicy).map(({ file }) => file),
    documents,
    pack?.unreadCount,
  );
  const { held, broken: brokenPins } = sortPins(settings.answers, () => new Versions(documents, corrections), today());
  for (const broken of brokenPins) warn(describeBrokenPin(broken));
  return {
    ...{ files, documents, leftOut, unread, brokenPins },
    settings: {
      ...settings,
      exclude: [],
      include: [...isKept].filter((file) => included.has(file.normalize())),
      documents: corrections,
      answers: held,
    },
    unreadFiles: unreadOf(unread),
    changeLog: reading.changeLog,
    knownVector: reading.knownVector,
  };
}
