import ignore, { type Ignore } from 'ignore';

/** The `exclude` of one proviso.json. */
export interface Exclusion {
  /** Where its patterns start from: empty, or ending in a slash. */
  folder: string;
  patterns: readonly string[];
}

/** People write `./hr` and `hr\private`. To git those match nothing, and the files would be published. */
function asGitReadsIt(pattern: string): string {
  return pattern
    .normalize()
    .trim()
    .replace(/\\(?![ #![\]?])/g, '/')
    .replace(/^(!?)\.\//, '$1/');
}

/** Tells which files the publisher has excluded. Case is ignored, as on most of the computers that hold policies. */
export class Exclusions {
  private readonly rules: { folder: string; matcher: Ignore }[] = [];

  constructor(known: readonly Exclusion[] = []) {
    for (const exclusion of known) this.add(exclusion);
  }

  add({ folder, patterns }: Exclusion): void {
    this.rules.push({ folder, matcher: ignore({ allowRelativePaths: true }).add(patterns.map(asGitReadsIt)) });
  }

  covers(file: string): boolean {
    return this.rules.some(
      ({ folder, matcher }) => file.startsWith(folder) && matcher.ignores(file.slice(folder.length).normalize()),
    );
  }
}
