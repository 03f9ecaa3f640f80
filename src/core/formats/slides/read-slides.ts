import type { Conversion } from '../../documents/types.ts';
import { otherFormat } from '../faults.ts';
import type { Flow, Paragraph, Table } from '../flow/types.ts';
import { writeOutlined } from '../flow/write.ts';
import { childAt, childTags, findTags, tagsNamed, type Tag } from '../markup.ts';
import { drawnText, readDiagrams } from '../office/drawings.ts';
import { spell } from '../office/numerals.ts';
import { linkIdOf, Parts } from '../office/parts.ts';
import { UNREAD_CHARTS, UNREAD_OBJECTS, UNREAD_PICTURES } from '../warnings.ts';

const NUMERALS: Record<string, string> = {
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
};
/** A picture over this share of its slide may be a slide in itself. */
const LARGE_PICTURE = 0.4;

interface Size {
  width: number;
  height: number;
}

const isTrue = (value?: string): boolean => value === '1' || value === 'true';
/** A shape's first child describes it, under a name that differs for each kind. */
const aboutOf = (shape: Tag): Tag | undefined => childTags(shape)[0];

function roleOf(shape: Tag): string | undefined {
  const placeholder = childAt(aboutOf(shape), 'nvPr', 'ph');
  return placeholder && (placeholder.attribs.type ?? 'body');
}

function boxOf(shape: Tag): Size & { left: number; top: number } {
  const frame = childAt(shape, 'xfrm') ?? childAt(shape, 'spPr', 'xfrm') ?? childAt(shape, 'grpSpPr', 'xfrm');
  const [offset, extent] = [childAt(frame, 'off')?.attribs, childAt(frame, 'ext')?.attribs];
  return { left: Number(offset?.x), top: Number(offset?.y), width: Number(extent?.cx), height: Number(extent?.cy) };
}

/** The shapes that an audience sees. People park old text beside the slide. Within a group, places are the group's own. */
function seenShapes(parent: Tag | undefined, slide?: Size): Tag[] {
  return tagsNamed(parent, 'sp', 'grpSp', 'graphicFrame', 'pic', 'Fallback').flatMap((shape) => {
    const { left, top, width, height } = boxOf(shape);
    const isOff = slide && (left >= slide.width || top >= slide.height || left + width < 0 || top + height < 0);
    if (isOff || shape.name === 'Fallback' || isTrue(childAt(aboutOf(shape), 'cNvPr')?.attribs.hidden)) return [];
    return shape.name === 'grpSp' ? seenShapes(shape) : [shape];
  });
}

function paragraphsOf(owner: Tag, hasBullets = false): Paragraph[] {
  const counts: (number | undefined)[] = [];
  return childTags(childAt(owner, 'txBody'), 'p').flatMap((line): Paragraph[] => {
    const [text, look] = [drawnText(line), childAt(line, 'pPr')];
    if (!text.trim()) return [];
    const depth = Math.min(Math.abs(Math.trunc(Number(look?.attribs.lvl))) || 0, 8);
    const numbering = childAt(look, 'buAutoNum')?.attribs;
    counts.length = depth + 1;
    const count = (counts[depth] = numbering && (counts[depth] ?? Number(numbering.startAt ?? 1) - 1) + 1);
    const label = count === undefined ? '' : `${spell(count, NUMERALS[numbering?.type?.slice(0, 7) ?? ''])}. `;
    const isBulleted = !label && !childAt(look, 'buNone') && (hasBullets || !!childAt(look, 'buChar'));
    const isBold = childTags(line, 'r').every((run) => isTrue(childAt(run, 'rPr')?.attribs.b));
    return [
      { type: 'paragraph', text: label + text, indent: label || isBulleted ? depth : undefined, isBulleted, isBold },
    ];
  });
}

function tableOf(table: Tag): Table {
  const rows = childTags(table, 'tr').map((row, at) => ({
    isHeader: at === 0 && isTrue(childAt(table, 'tblPr')?.attribs.firstRow),
    cells: childTags(row, 'tc')
      .filter(({ attribs }) => !isTrue(attribs.hMerge) && !isTrue(attribs.vMerge))
      .map((cell) => ({
        content: paragraphsOf(cell),
        columnSpan: Number(cell.attribs.gridSpan),
        rowSpan: Number(cell.attribs.rowSpan),
      })),
  }));
  return { type: 'table', rows };
}

const lineOf = (shape?: Tag): string =>
  (shape ? paragraphsOf(shape) : []).map(({ text }) => text.replace(/\s+/g, ' ').trim()).join(' ');

/** Speaker's notes and comments are parts of their own, which are never opened. */
export async function readSlides(bytes: Uint8Array): Promise<Conversion> {
  const parts = await Parts.open(bytes, 'a PowerPoint file');
  const main = await parts.mainPath('ppt/presentation.xml');
  const deck = await parts.read(main);
  if (deck?.name !== 'presentation') throw otherFormat('It is not a PowerPoint file, despite its name.');
  const links = await parts.linksOf(main);
  const { cx, cy } = childAt(deck, 'sldSz')?.attribs ?? {};
  const size = { width: Number(cx), height: Number(cy) };
  const flows: Flow[] = [];
  const [margins, warnings] = [new Set<string>(), new Set<string>()];
  for (const [at, entry] of childTags(childAt(deck, 'sldIdLst')).entries()) {
    const path = links.get(linkIdOf(entry)) ?? '';
    const slide = await parts.need(path);
    if (!isTrue(slide.attribs.show ?? '1')) continue;
    const diagrams = await readDiagrams(slide, parts, await parts.linksOf(path));
    const shapes = seenShapes(childAt(slide, 'cSld', 'spTree'), size);
    const heading = shapes.find((shape) => /^(?:title|ctrTitle)$/.test(roleOf(shape) ?? ''));
    const content = shapes.flatMap((shape): Flow => {
      const role = roleOf(shape) ?? '';
      if (role === 'ftr' || role === 'dt') margins.add(lineOf(shape));
      if (shape === heading || /^(?:ftr|dt|sldNum)$/.test(role)) return [];
      const { width, height } = boxOf(shape);
      if (shape.name === 'pic' && width * height > LARGE_PICTURE * size.width * size.height)
        warnings.add(UNREAD_PICTURES);
      if (tagsNamed(shape, 'chart').length) warnings.add(UNREAD_CHARTS);
      if (tagsNamed(shape, 'oleObj').length) warnings.add(UNREAD_OBJECTS);
      const framed = findTags(shape, (tag) => tag.name === 'tbl' || diagrams.has(tag));
      return [
        ...paragraphsOf(shape, /^(?:body|obj)$/.test(role)),
        ...framed.flatMap((tag) => diagrams.get(tag) ?? [tableOf(tag)]),
      ];
    });
    const name = lineOf(heading);
    const isCover = !flows.length && !!heading && roleOf(heading) === 'ctrTitle' && !!name;
    if (isCover) flows.push([{ type: 'paragraph', text: name, level: 0 }]);
    const label = `Slide ${at + 1}${name && !isCover ? `: ${name}` : ''}`;
    if (content.length || (name && !isCover)) flows.push([{ type: 'paragraph', text: label, level: 1 }], content);
  }
  return {
    format: 'pptx',
    text: writeOutlined(flows.flat()),
    margins: [...margins],
    fallbackTitle: await parts.title(),
    warnings: [...warnings],
  };
}
