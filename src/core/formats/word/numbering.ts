import { childAt, childTags, type Tag } from '../markup.ts';
import { spell } from '../office/numerals.ts';
import { inFont } from '../office/symbols.ts';
import { isOn, valueAt, type Styles } from './styles.ts';

const LEVELS = 9;
const MAX_LABEL_CHARACTERS = 100;

export interface ListLabel {
  /** Empty for a bullet, unless that is a tick, a cross or a box. */
  label: string;
  isBulleted: boolean;
  level: number;
  /** In twentieths of a point. */
  indent?: number;
}

const atLevel = (tags: Tag[], level: number): Tag | undefined =>
  tags.find(({ attribs }) => Number(attribs.ilvl) === level);

export function leftIndent(indentation?: Tag): number | undefined {
  const twips = Number(indentation?.attribs.left ?? indentation?.attribs.start);
  return Number.isFinite(twips) ? twips : undefined;
}

/** Word stores no clause numbers, only the rules for counting them. */
export class Numbering {
  private readonly lists: Map<string | undefined, Tag>;
  private readonly definitions: Map<string | undefined, Tag>;
  /** Lists that share a definition share its count. */
  private readonly counts = new Map<Tag, (number | undefined)[]>();
  private readonly begun = new Set<string>();

  constructor(
    part: Tag | undefined,
    private readonly styles: Styles,
  ) {
    this.lists = new Map(childTags(part, 'num').map((list) => [list.attribs.numId ?? '', list]));
    this.definitions = new Map(childTags(part, 'abstractNum').map((tag) => [tag.attribs.abstractNumId ?? '', tag]));
  }

  /** Counts one more paragraph. Without a level of its own, it has the level that names one of its styles. */
  next(
    listId: string | undefined,
    ownLevel: string | undefined,
    styleIds: (string | undefined)[],
  ): ListLabel | undefined {
    const definition = this.definitionOf(listId);
    if (!definition) return undefined;
    const overrides = childTags(this.lists.get(listId), 'lvlOverride');
    const levels = childTags(definition, 'lvl');
    const ruleAt = (at: number): Tag | undefined => childAt(atLevel(overrides, at), 'lvl') ?? atLevel(levels, at);
    const startAt = (at: number): number =>
      Number(valueAt(atLevel(overrides, at), 'startOverride') ?? valueAt(ruleAt(at), 'start') ?? 1) || 0;
    const linked = styleIds.map((id) => levels.find((rule) => id && valueAt(rule, 'pStyle') === id)).find(Boolean);
    const level = Number(ownLevel ?? linked?.attribs.ilvl ?? 0);
    const rule = ruleAt(level);
    if (!rule || !Number.isInteger(level) || level < 0 || level >= LEVELS) return undefined;

    const counts = this.counts.get(definition) ?? [];
    this.counts.set(definition, counts);
    const key = `${listId} ${level}`;
    if (!this.begun.has(key) && childAt(atLevel(overrides, level), 'startOverride')) counts[level] = undefined;
    this.begun.add(key);
    for (let at = 0; at < level; at++) counts[at] ??= startAt(at);
    counts[level] = (counts[level] ?? startAt(level) - 1) + 1;
    for (let at = level + 1; at < LEVELS; at++)
      if (level < Number(valueAt(ruleAt(at), 'lvlRestart') ?? at)) counts[at] = undefined;

    const isBulleted = valueAt(rule, 'numFmt') === 'bullet';
    const label = (valueAt(rule, 'lvlText') ?? '')
      .slice(0, MAX_LABEL_CHARACTERS)
      .replace(/%([1-9])/g, (_, digit: string) => {
        const at = Number(digit) - 1;
        return spell(
          counts[at] ?? startAt(at),
          isOn(childAt(rule, 'isLgl')) ? 'decimal' : valueAt(ruleAt(at), 'numFmt'),
        );
      });
    return {
      label: isBulleted
        ? (/^[✓✗☐☑☒]$/.exec(inFont(label, childAt(rule, 'rPr', 'rFonts')?.attribs.ascii))?.[0] ?? '')
        : label.trim(),
      isBulleted,
      level,
      indent: leftIndent(childAt(rule, 'pPr', 'ind')),
    };
  }

  private definitionOf(listId?: string): Tag | undefined {
    const direct = (id?: string): Tag | undefined => this.definitions.get(valueAt(this.lists.get(id), 'abstractNumId'));
    const [listStyle] = this.styles.chain(valueAt(direct(listId), 'numStyleLink'));
    return direct(valueAt(listStyle, 'pPr', 'numPr', 'numId')) ?? direct(listId);
  }
}
