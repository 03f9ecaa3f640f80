import { LIMITS } from '../../limits.ts';
import { childAt, childTags, tagsNamed, type Tag } from '../markup.ts';
import { spell } from '../office/numerals.ts';

const NUMERALS: Record<string, string> = {
  '': 'none',
  a: 'lowerLetter',
  A: 'upperLetter',
  i: 'lowerRoman',
  I: 'upperRoman',
};

/** The styles of an OpenDocument text, from its styles part and from its content. */
export class Styles {
  private readonly byName = new Map<string | undefined, Tag>();
  readonly outline?: Tag;

  constructor(...roots: (Tag | undefined)[]) {
    const all = roots.flatMap((root) => tagsNamed(root, 'style', 'list-style', 'outline-style'));
    for (const style of all) this.byName.set(style.attribs.name ?? '', style);
    this.outline = all.find(({ name }) => name === 'outline-style');
  }

  /** An element's style, and those that it is based on. */
  chain({ attribs }: Tag): Tag[] {
    const chain: Tag[] = [];
    for (let style = this.byName.get(attribs['style-name']); style && chain.length < LIMITS.nesting;) {
      chain.push(style);
      style = this.byName.get(style.attribs['parent-style-name']);
    }
    return chain;
  }

  /** An element's text properties, over those of the element around it. */
  look(tag: Tag, outer: Record<string, string> = {}): Record<string, string> {
    return this.chain(tag).reduceRight(
      (look, style) => ({ ...look, ...childAt(style, 'text-properties')?.attribs }),
      outer,
    );
  }
}

/** Counts the items of a list, or the headings, since the file holds only the rules for their numbers. */
export class Counter {
  private readonly counts: (number | undefined)[] = [];

  constructor(private readonly style?: Tag) {}

  /** The next label at a level, from 1. Undefined for a bullet. */
  next(level: number, startValue?: string): string | undefined {
    const ruleAt = (at: number): Tag | undefined =>
      childTags(this.style).find(({ attribs }) => Number(attribs.level) === at);
    const rule = ruleAt(level)?.attribs;
    if (rule?.['num-format'] === undefined) return undefined;
    const startAt = (at: number): number => Number(ruleAt(at)?.attribs['start-value'] ?? 1);
    this.counts.length = level + 1;
    this.counts[level] = Number(startValue ?? (this.counts[level] ?? startAt(level) - 1) + 1);
    const shown = Math.min(Number(rule['display-levels']) || 1, level);
    const numbers = Array.from({ length: shown }, (_, offset) => level - shown + 1 + offset).map((at) =>
      spell(this.counts[at] ?? startAt(at), NUMERALS[ruleAt(at)?.attribs['num-format'] ?? '']),
    );
    return `${rule['num-prefix'] ?? ''}${numbers.filter(Boolean).join('.')}${rule['num-suffix'] ?? ''}`
      .trim()
      .slice(0, 100);
  }
}
