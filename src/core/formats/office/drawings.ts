// DrawingML: the text of slides' shapes, of SmartArt, and of charts.
import { raised } from '../../documents/raised.ts';
import { LIMITS } from '../../limits.ts';
import type { Flow, Paragraph } from '../flow/types.ts';
import { childAt, childTags, findTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { equationText } from './equations.ts';
import type { Links, Parts } from './parts.ts';
import { inFont } from './symbols.ts';

/** What one `<a:p>` shows. */
export function drawnText(paragraph: Tag): string {
  return tagsNamed(paragraph, 'r', 'br', 'fld', 'oMath', 'Fallback').reduce((text, run) => {
    if (run.name === 'br') return `${text}\n`;
    if (run.name === 'oMath') return text + equationText(run);
    const look = childAt(run, 'rPr');
    if (/^(?:sng|dbl)Strike$/.test(look?.attribs.strike ?? '')) return text;
    const typed = textOf(childAt(run, 't'));
    const font = childAt(look, /[\uF020-\uF0FF]/.test(typed) ? 'sym' : 'latin')?.attribs.typeface;
    const shown = inFont(typed, font);
    return text + (parseFloat(look?.attribs.baseline ?? '') > 0 ? raised(shown, text) : shown);
  }, '');
}

/** A diagram's boxes as a list, each under the one that it hangs from. */
function diagramFlow(model: Tag | undefined): Flow {
  const points = new Map(tagsNamed(model, 'pt').map((point) => [point.attribs.modelId, point]));
  const links = tagsNamed(model, 'cxn')
    .filter(({ attribs: { type = 'parOf' } }) => type === 'parOf')
    .sort((a, b) => Number(a.attribs.srcOrd) - Number(b.attribs.srcOrd));
  const children = new Map<string | undefined, (string | undefined)[]>();
  for (const { attribs } of links) {
    if (!children.has(attribs.srcId)) children.set(attribs.srcId, []);
    children.get(attribs.srcId)?.push(attribs.destId);
  }
  const visit = (id: string | undefined, indent: number): Paragraph[] => {
    const point = points.get(id);
    if (!point || indent > LIMITS.nesting) return [];
    points.delete(id);
    const text = childTags(childAt(point, 't'), 'p').map(drawnText).join(' ').trim();
    const below = (children.get(id) ?? []).flatMap((child) => visit(child, indent + Number(!!text)));
    return text ? [{ type: 'paragraph', text, indent, isBulleted: true }, ...below] : below;
  };
  const roots = [...points.values()].filter(({ attribs }) => attribs.type === 'doc');
  return [...roots, ...points.values()].flatMap(({ attribs }) => visit(attribs.modelId, 1));
}

/** The text of each SmartArt diagram in a part, by the `relIds` tag that places it. */
export async function readDiagrams(root: Tag, parts: Parts, links: Links): Promise<Map<Tag, Flow>> {
  const diagrams = new Map<Tag, Flow>();
  for (const tag of findTags(root, ({ name }) => name === 'relIds')) {
    diagrams.set(tag, diagramFlow(await parts.read(links.get(tag.attribs.dm))));
  }
  return diagrams;
}
