import { LIMITS } from '../../limits.ts';
import { childAt, childTags, type Tag } from '../markup.ts';

export const valueAt = (tag: Tag | undefined, ...path: string[]): string | undefined =>
  childAt(tag, ...path)?.attribs.val;

/** A switch such as `<w:b/>` is on unless it says otherwise. */
export const isOn = (tag?: Tag): boolean => !!tag && !/^(0|false|off)$/.test(tag.attribs.val ?? '');

/** The first of several sets of properties, most specific first, to set this one. */
export function property(sets: readonly (Tag | undefined)[], ...path: string[]): Tag | undefined {
  for (const set of sets) {
    const found = childAt(set, ...path);
    if (found) return found;
  }
  return undefined;
}

export class Styles {
  private readonly byId: Map<string | undefined, Tag>;
  private readonly chains = new Map<string | undefined, Tag[]>();
  readonly defaultId?: string;
  readonly runDefaults?: Tag;

  constructor(part?: Tag) {
    const styles = childTags(part, 'style');
    this.byId = new Map(styles.map((style) => [style.attribs.styleId ?? '', style]));
    const isDefault = ({ attribs }: Tag): boolean =>
      attribs.type === 'paragraph' && /^(1|true)$/.test(attribs.default ?? '');
    this.defaultId = styles.find(isDefault)?.attribs.styleId;
    this.runDefaults = childAt(part, 'docDefaults', 'rPrDefault', 'rPr');
  }

  /** A style and those that it is based on. */
  chain(id?: string): Tag[] {
    let chain = this.chains.get(id);
    if (chain) return chain;
    this.chains.set(id, (chain = []));
    for (let style = this.byId.get(id); style && !chain.includes(style) && chain.length < LIMITS.nesting;) {
      chain.push(style);
      style = this.byId.get(valueAt(style, 'basedOn'));
    }
    return chain;
  }

  /** Built-in styles have English names in every language, though not English IDs. */
  name(id?: string): string {
    return (valueAt(this.byId.get(id), 'name') ?? id ?? '').toLowerCase();
  }
}
