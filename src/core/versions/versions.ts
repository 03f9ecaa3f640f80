import type { Document } from '../documents/types.ts';
import { today } from '../english/dates.ts';
import { groupBy } from './group-by.ts';
import { groupVersions } from './grouping.ts';
import { policyTitle } from './identity.ts';
import { compareByHints, inOrder } from './order.ts';
import { standingsOf, startsOf, supersedes } from './standing.ts';
import type { Correction, Corrections, PolicySummary, Standing } from './types.ts';

export interface OtherVersion {
  /** `expired` is a version that has ended, and that seems the later though no date says so. */
  relation: 'future' | 'unordered' | 'expired';
  document: Document;
}

function corrected(document: Document, correction?: Correction): Document {
  if (!correction) return document;
  const {
    effectiveDate = document.effectiveDate,
    expiryDate = document.expiryDate,
    status = document.status,
  } = correction;
  const possibleEffectiveDates = correction.effectiveDate === undefined ? document.possibleEffectiveDates : [];
  const possibleExpiryDates = correction.expiryDate === undefined ? document.possibleExpiryDates : [];
  return { ...document, effectiveDate, possibleEffectiveDates, expiryDate, possibleExpiryDates, status };
}

/** A question may need its own day, and the two ends of a time that it names. */
const REMEMBERED_DAYS = 4;

/** The documents of a library, sorted into policies and their versions. Make a new one when either argument changes. */
export class Versions {
  /** With their corrections applied, as are all documents that the methods give. */
  readonly documents: readonly Document[];
  /** The versions of each policy, earliest first. */
  readonly groups: readonly (readonly Document[])[];
  /** The sets of files that share a title, whether or not they are versions. */
  readonly namesakes: readonly (readonly Document[])[];
  private readonly groupOf = new Map<string, readonly Document[]>();
  private readonly byFile: Map<string, Document>;
  private readonly standingsByDay = new Map<string, Map<string, Standing | undefined>>();

  constructor(
    documents: readonly Document[],
    readonly corrections: Corrections = {},
  ) {
    this.documents = documents.map((document) => corrected(document, corrections[document.file]));
    this.byFile = new Map(this.documents.map((document) => [document.file, document]));
    this.groups = groupVersions(this.documents, corrections).map((group) => inOrder(group, corrections));
    const byTitle = groupBy(this.documents, (document) => [policyTitle(document) ?? []].flat());
    this.namesakes = [...byTitle.values()].filter(({ length }) => length > 1);
    for (const group of this.groups) for (const { file } of group) this.groupOf.set(file, group);
  }

  /** A correction for a misspelt or renamed file would otherwise do nothing, unnoticed. */
  get warnings(): string[] {
    const named = Object.entries(this.corrections).flatMap(([file, own]) =>
      [file, own.versionOf ?? [], own.supersedes ?? []].flat(),
    );
    return [...new Set(named)]
      .filter((file) => !this.groupOf.has(file))
      .map((file) => `The corrections name ${file}, which is not among the documents. Check its path.`);
  }

  get(file: string): Document | undefined {
    return this.byFile.get(file);
  }

  /** One of `groups`: the file itself and its other versions. */
  versionsOf(file: string): readonly Document[] {
    return this.groupOf.get(file) ?? [];
  }

  standing(file: string, day: string): Standing | undefined {
    if (!this.standingsByDay.has(day)) {
      const entries = this.groups.flatMap((group) =>
        standingsOf(group, day, this.corrections).map((standing, at) => [group[at]?.file ?? '', standing] as const),
      );
      if (this.standingsByDay.size >= REMEMBERED_DAYS) this.standingsByDay.clear();
      this.standingsByDay.set(day, new Map(entries));
    }
    return this.standingsByDay.get(day)?.get(file);
  }

  isInForce(file: string, day: string): boolean {
    const standing = this.standing(file, day);
    return standing === 'in-force' || standing === 'unordered';
  }

  /** The documents that answer on a day, given as YYYY-MM-DD. */
  inForce(day: string): Document[] {
    return this.documents.filter(({ file }) => this.isInForce(file, day));
  }

  /** The versions that someone who reads `file` on a day should hear of, earliest first. */
  others(file: string, day: string): OtherVersion[] {
    const own = this.get(file);
    if (!own) return [];
    const group = this.versionsOf(file);
    // An undated version is known to have replaced the others by now, but not by an earlier day.
    const mayBeTooNew = day < today() && group.some((one) => !startsOf(one).length && this.isInForce(one.file, day));
    const newest = group.findLast((one) => one.status !== 'draft' && one.effectiveDate && one.effectiveDate <= day);
    return group.flatMap((document): OtherVersion[] => {
      const standing = this.standing(document.file, day);
      if (document === own) return [];
      if (standing === 'future' || standing === 'unordered') return [{ relation: standing, document }];
      if (standing === 'superseded' && mayBeTooNew && !(newest && supersedes(newest, document, day, this.corrections)))
        return [{ relation: 'unordered', document }];
      const seemsLater = !supersedes(own, document, day, this.corrections) && compareByHints(own, document) < 0;
      return standing === 'expired' && seemsLater ? [{ relation: standing, document }] : [];
    });
  }

  policies(day: string): PolicySummary[] {
    return this.groups.map((group) => ({
      title: (group.findLast(({ file }) => this.isInForce(file, day)) ?? group.at(-1))?.title ?? '',
      versions: group.map(({ file, version, effectiveDate, possibleEffectiveDates, expiryDate }) => ({
        ...{ file, version, effectiveDate, possibleEffectiveDates, expiryDate },
        standing: this.standing(file, day) as Standing,
      })),
    }));
  }
}
