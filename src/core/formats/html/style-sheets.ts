import { compile } from 'css-select';
import type { CssNode } from 'css-tree';
import parseCss from 'css-tree/parser';
import { isTraversal, parse as parseSelectors, type Selector } from 'css-what';
import { Text, type ParentNode } from 'domhandler';
import { prependChild } from 'domutils';
import { tooMany } from '../faults.ts';
import { allTags, textOf, type Tag } from '../markup.ts';

type Declaration = [property: string, value: string, isImportant: boolean];

interface Rule {
  matches(tag: Tag): boolean;
  /** Its specificity, and then its place. */
  rank: number;
  declarations: Declaration[];
  /** Whether it waits for a click or a script, as the rule that opens a panel does. */
  isConditional: boolean;
  isPseudoElement: boolean;
}

/** Set on an element that some rule would show, once it is clicked or opened. */
export const OPENS = 'data-opens';
const PROPERTIES =
  /^(?:display|visibility|opacity|font-(?:size|weight|family)|text-(?:decoration(?:-line)?|indent)|color|background(?:-color|-image)?|position|left|top|(?:max-)?height|width|overflow|clip|transition|animation|margin-left|content)$/;
const STATE =
  /^(?:hover|focus.*|checked|target|(?:is-)?(?:active|open(?:ed)?|show(?:n)?|visible|selected|current|expanded|in)|aria-(?:expanded|selected|hidden))$/;
/** The page is read as a laptop shows it. */
const SCREEN_PIXELS = 1_280;
const MAX_MATCHES = 20_000_000;

export function styleOf({ attribs: { style = '' } }: Tag): Map<string, string> {
  const pairs = style.toLowerCase().split(';');
  return new Map(
    pairs.map((pair) => [
      pair.slice(0, pair.indexOf(':')).trim(),
      pair
        .slice(pair.indexOf(':') + 1)
        .replace('!important', '')
        .trim(),
    ]),
  );
}

function isForScreen(media = ''): boolean {
  return media.split(',').some((query) => {
    const widths = [...query.matchAll(/(min|max)-width: ?([\d.]+)(r?em)?|width ?([<>])=? ?([\d.]+)(r?em)?/g)];
    const fits = widths.every(([, bound, size, ems, sign, otherSize, otherEms]) => {
      const pixels = Number(size ?? otherSize) * (ems || otherEms ? 16 : 1);
      return bound === 'min' || sign === '>' ? pixels <= SCREEN_PIXELS : pixels >= SCREEN_PIXELS;
    });
    return /^\s*not\b/.test(query) !== (fits && !/print|speech|prefers-|forced-|portrait/.test(query));
  });
}

function* styleRules(nodes: Iterable<CssNode>): Generator<[selectors: string, Declaration[]]> {
  for (const node of nodes) {
    if (node.type !== 'Rule' && node.type !== 'Atrule') continue;
    const prelude = node.prelude?.type === 'Raw' ? node.prelude.value : '';
    const inside = node.block?.children.toArray() ?? [];
    if (node.type === 'Atrule') {
      if (/^(?:layer|supports)$/.test(node.name) || (node.name === 'media' && isForScreen(prelude)))
        yield* styleRules(inside);
      continue;
    }
    const declarations = inside.flatMap((one): Declaration[] =>
      one.type === 'Declaration' && one.value.type === 'Raw' && PROPERTIES.test(one.property.toLowerCase())
        ? [[one.property.toLowerCase(), one.value.value.replace(/url\([^)]*\)/g, 'url()').trim(), !!one.important]]
        : [],
    );
    if (declarations.length) yield [prelude, declarations];
  }
}

function isState(part: Selector): boolean {
  return part.type === 'pseudo'
    ? STATE.test(part.name)
    : part.type === 'attribute' && STATE.test(part.name === 'class' ? part.value : part.name);
}

function specificity(selector: Selector[]): number {
  const weigh = (part: Selector): number =>
    part.type === 'attribute' && part.name === 'id'
      ? 10_000
      : part.type === 'attribute' || part.type === 'pseudo'
        ? 100
        : Number(part.type === 'tag');
  return selector.reduce((sum, part) => sum + weigh(part), 0);
}

/** The ID, class or name that an element must have for the selector to match it. */
function keyOf(selector: Selector[]): string {
  const last = selector.slice(selector.findLastIndex(isTraversal) + 1);
  const keys = last.flatMap((part) => {
    if (part.type === 'tag') return part.name.toLowerCase();
    if (part.type !== 'attribute') return [];
    if (part.name === 'id' && part.action === 'equals') return `#${part.value}`;
    return part.name === 'class' && part.action === 'element' ? `.${part.value}` : [];
  });
  return keys.at(-1) ?? '*';
}

function rulesByKey(sheets: string[]): Map<string, Rule[]> {
  const rules = new Map<string, Rule[]>();
  const options = { parseRulePrelude: false, parseAtrulePrelude: false, parseValue: false };
  const nodes = sheets
    .map((sheet) => parseCss(sheet, options))
    .flatMap((sheet) => (sheet.type === 'StyleSheet' ? sheet.children.toArray() : []));
  let place = 0;
  for (const [selectors, declarations] of styleRules(nodes)) {
    try {
      for (const written of parseSelectors(selectors.replace(/\/\*.*?\*\//gs, ''))) {
        const own = written.filter(({ type }) => type !== 'pseudo-element');
        const look = {
          rank: specificity(own) * 1e7 + place++,
          declarations,
          isPseudoElement: own.length < written.length,
        };
        const stateless = own.map((part): Selector =>
          isState(part) ? ({ type: 'universal', namespace: null } as Selector) : part,
        );
        // Without its state, ".show" alone would open everything.
        const isAimed = own.some(isState) && (keyOf(stateless) !== '*' || own.some(isTraversal));
        for (const selector of isAimed ? [own, stateless] : [own]) {
          const key = keyOf(selector);
          if (!rules.has(key)) rules.set(key, []);
          rules.get(key)?.push({ ...look, matches: compile([[...selector]]), isConditional: selector !== own });
        }
      }
    } catch {
      // A browser, too, skips a rule whose selector it does not know.
    }
  }
  return rules;
}

function apply(tag: Tag, matching: Rule[]): void {
  const style = new Map<string, string>();
  const important: Declaration[] = [];
  let sign: string | undefined;
  for (const { declarations, isConditional, isPseudoElement } of matching.sort((a, b) => a.rank - b.rank)) {
    for (const declaration of declarations) {
      const [property, value, isImportant] = declaration;
      if (isConditional) {
        if (/^(?:display|visibility|opacity|(?:max-)?height)$/.test(property) && !/^(?:none|hidden|0)/.test(value))
          tag.attribs[OPENS] = '';
      } else if (isPseudoElement) {
        const content = value.replace(/\\([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
        if (property === 'content') sign = /[✓✔✅✗✘✕✖❌☐☑☒]/u.exec(content)?.[0];
      } else if (isImportant) important.push(declaration);
      else style.set(property, value);
    }
  }
  for (const [property, value] of [...styleOf(tag), ...important]) style.set(property, value);
  tag.attribs.style = [...style].map((pair) => pair.join(':')).join(';');
  if (sign) prependChild(tag, new Text(`${sign} `));
}

/** Copies what the page's own style sheets say about visibility and emphasis into each element's `style`. */
export function applyStyleSheets(root: ParentNode): void {
  const tags = allTags(root);
  const isUsed = ({ name, attribs, parent }: Tag): boolean =>
    name === 'style' &&
    isForScreen(attribs.media) &&
    !/^(?:noscript|template)$/.test((parent as Tag | null)?.name ?? '');
  const rules = rulesByKey(tags.filter(isUsed).map(textOf));
  let tried = 0;
  for (const tag of rules.size ? tags : []) {
    const { id = '', class: classes = '' } = tag.attribs;
    const keys = new Set(['*', tag.name, `#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)]);
    const candidates = [...keys].flatMap((key) => rules.get(key) ?? []);
    if ((tried += candidates.length) > MAX_MATCHES) throw tooMany('style rules applied a page', MAX_MATCHES);
    const matching = candidates.filter((rule) => rule.matches(tag));
    if (matching.length) apply(tag, matching);
  }
}
