import type { Document } from '../documents/types.ts';
import { groupVersions } from './grouping.ts';
import { standingsOf, startsOf, supersedes } from './standing.ts';
import type { Correction, Corrections, PolicySummary, Standing } from './types.ts';

export interface OtherVersion {
  /** `expired` is a later version, whose expiry has left the earlier one to answer. */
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
  return { ...document, effectiveDate, possibleEffectiveDates, expiryDate, status };
}

const answers = (standing?: Standing): boolean => standing === 'in-force' || standing === 'unordered';

/** The documents of a library, sorted into policies and their versions. Make a new one when either argument changes. */
export class Versions {
  /** With their corrections applied, as are all documents that the methods give. */
  readonly documents: readonly Document[];
  /** The versions of each policy, earliest first. */
  readonly groups: readonly (readonly Document[])[];
  private readonly groupOf = new Map<string, readonly Document[]>();
  private remembered?: { day: string; standings: Map<string, Standing | undefined> };

  constructor(
    documents: readonly Document[],
    readonly corrections: Corrections = {},
  ) {
    this.documents = documents.map((document) => corrected(document, corrections[document.file]));
    const rank = (version: Document): string =>
      `${startsOf(version)[0] ?? 'undated'} ${corrections[version.file]?.supersedes?.length ?? 0} ${version.file}`;
    this.groups = groupVersions(this.documents, corrections).map((group) =>
      group.sort((a, b) => rank(a).localeCompare(rank(b), 'en', { numeric: true })),
    );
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
    return this.groupOf.get(file)?.find((version) => version.file === file);
  }

  standing(file: string, day: string): Standing | undefined {
    if (this.remembered?.day !== day) {
      const entries = this.groups.flatMap((group) =>
        standingsOf(group, day, this.corrections).map((standing, at) => [group[at]?.file ?? '', standing] as const),
      );
      this.remembered = { day, standings: new Map(entries) };
    }
    return this.remembered.standings.get(file);
  }

  /** The documents that answer on a day, given as YYYY-MM-DD. */
  inForce(day: string): Document[] {
    return this.documents.filter(({ file }) => answers(this.standing(file, day)));
  }

  /** The versions that someone who reads `file` on a day should hear of, earliest first. */
  others(file: string, day: string): OtherVersion[] {
    const own = this.get(file);
    return (this.groupOf.get(file) ?? []).flatMap((document): OtherVersion[] => {
      const relation = this.standing(document.file, day);
      if (!own || document === own) return [];
      if (relation === 'expired')
        return supersedes(document, own, day, this.corrections) ? [{ relation, document }] : [];
      return relation === 'future' || relation === 'unordered' ? [{ relation, document }] : [];
    });
  }

  policies(day: string): PolicySummary[] {
    return this.groups.map((group) => ({
      title: (group.findLast(({ file }) => answers(this.standing(file, day))) ?? group.at(-1))?.title ?? '',
      versions: group.map(({ file, version, effectiveDate, possibleEffectiveDates, expiryDate }) => ({
        ...{ file, version, effectiveDate, possibleEffectiveDates, expiryDate },
        standing: this.standing(file, day) as Standing,
      })),
    }));
  }

  /** A free name for a new version of `file`, and the correction that puts it after the versions already here. */
  asNewVersion(file: string): { file: string; correction: Correction } {
    const named = (number: number): string => file.replace(/(\.[^./]+)?$/, ` (${number})$1`);
    let number = 2;
    while (this.groupOf.has(named(number))) number++;
    const earlier = (this.groupOf.get(file) ?? []).map((version) => version.file);
    return { file: named(number), correction: { versionOf: file, supersedes: earlier } };
  }
}
