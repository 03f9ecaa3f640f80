import {
  completesLeadIn,
  CONTENTS_TITLE,
  isByline,
  isCapitals,
  numberDepth,
  opensFirstSection,
  readsAsHeading,
  readsAsName,
} from './heading-shapes.ts';
import { commonest, LIST_NUMBER } from './characters.ts';
import { paragraphsIn, type Flow, type Paragraph } from './types.ts';

/** Type this much larger than the body's stands out. */
const LARGER = 1.1;
/** A title stands among the first few paragraphs. */
const TITLE_REACH = 12;
const MAX_BOLD_HEADING_WORDS = 16;
const CAPTION = /^(?:figure|fig\.) \d/i;
const TABLE_CAPTION = /^table\s\d/i;
const KIND_OF_DOCUMENT =
  /\b(?:polic(?:y|ies)|procedures?|standard|handbook|manual|guidelines|code|charter|agreement)\b/i;

interface Body {
  size: number;
  isBold: boolean;
}

function bodyOf(flow: Flow): Body {
  const paragraphs = paragraphsIn(flow);
  const usual = <Value>(read: (paragraph: Paragraph) => Value): Value | undefined =>
    commonest(
      paragraphs
        // Notes and diagrams come without a look.
        .filter((paragraph) => read(paragraph) !== undefined)
        .map((paragraph) => [read(paragraph), Math.min(paragraph.text.length, 400) ** 2]),
    );
  return { size: usual(({ size }) => size) ?? 0, isBold: !!usual(({ isBold }) => isBold) };
}

function looksLikeHeading({ text, size = 0, isBold, isItalic, isBulleted }: Paragraph, body: Body): boolean {
  const name = text.replace(/\s+/g, ' ');
  const depth = numberDepth(name);
  if (isBulleted || CAPTION.test(name) || isByline(name)) return false;
  // "1. Purpose." keeps its full stop in many legal documents.
  const bare = depth && readsAsName(name.slice(0, -1), 6) ? name.replace(/\.$/, '') : name;
  if (size > body.size * LARGER) return readsAsName(bare);
  if (depth > 1 && (isBold || isItalic)) return readsAsName(bare);
  if (isBold && !body.isBold)
    return size >= body.size * 0.85 && readsAsName(bare, MAX_BOLD_HEADING_WORDS) && !/^\p{Ll}/u.test(name);
  return depth > 1 && readsAsHeading(name);
}

/** Whether `inner` falls under `outer`. A declared level decides, then a number, then the look. */
function contains(outer: Paragraph, inner: Paragraph, body: Body): boolean {
  if (outer.level !== undefined && inner.level !== undefined) return outer.level < inner.level;
  if (TABLE_CAPTION.test(outer.text)) return false;
  const [outerDepth, innerDepth] = [numberDepth(outer.text), numberDepth(inner.text)];
  if (outerDepth && innerDepth && outerDepth !== innerDepth) return outerDepth < innerDepth;
  if (outerDepth > 1 && innerDepth > 1) return false;
  const [outerSize = 0, innerSize = 0] = [outer.size, inner.size];
  if (Math.abs(outerSize - innerSize) > 0.6) return outerSize > innerSize;
  if (outer.level !== undefined) return innerSize <= body.size * LARGER;
  if (outerDepth ? innerDepth : inner.level !== undefined) return false;
  const marks = ({ text, isBold, isItalic }: Paragraph): number =>
    4 * Number(!!isBold) + 2 * Number(isCapitals(text)) + Number(!isItalic);
  // A number outranks the same look without one, but a section that was added later may be set more loudly instead.
  const isLouder = outerDepth === 1 && marks(inner) > marks(outer);
  if (innerDepth > 1 || (outerDepth && !isLouder && innerSize <= body.size * LARGER)) return true;
  return marks(outer) > marks(inner) && !(innerDepth && !!outer.isBold === !!inner.isBold);
}

/** The paragraphs that make up the title, which a cover often sets on several lines. */
function titleOf(flow: Flow, headings: Paragraph[], body: Body): Paragraph[] {
  const opening = flow.slice(0, TITLE_REACH);
  const early = headings
    .slice(0, TITLE_REACH)
    .filter((heading) => opening.includes(heading) && heading.page === headings[0]?.page);
  const first = early.find(({ level }) => level === 0) ?? early.toSorted((a, b) => (b.size ?? 0) - (a.size ?? 0))[0];
  if (!first || (first.level !== 0 && opensFirstSection(first.text))) return [];
  const title = [first];
  for (const next of opening.slice(opening.indexOf(first) + 1)) {
    const isLarge = (first.size ?? 0) > body.size * LARGER;
    if (
      next.type === 'table' ||
      !isLarge ||
      next.size !== first.size ||
      next.level !== first.level ||
      next.page !== first.page
    )
      break;
    if (opensFirstSection(next.text) || isByline(next.text) || (first.level !== 0 && first.level !== undefined)) break;
    title.push(next);
  }
  // A letterhead names the organisation, and the line below it the document.
  const below = early.find((heading) => heading === opening[opening.indexOf(first) + 1]);
  const isUnderLetterhead =
    below &&
    title.length === 1 &&
    !KIND_OF_DOCUMENT.test(first.text) &&
    KIND_OF_DOCUMENT.test(below.text) &&
    !opensFirstSection(below.text) &&
    headings.every((other) => other === first || other === below || contains(below, other, body));
  if (isUnderLetterhead) title.push(below);
  if (first.level === 0) return title;
  const others = headings.filter((heading) => !title.includes(heading));
  if (first !== flow[0] && first.level === undefined && (first.size ?? 0) <= body.size * LARGER) return [];
  if (others.every((other) => contains(first, other, body))) return title;
  // A title in the style of its sections has nothing under it, or is the only one without a number.
  const peers = others.filter((other) => !contains(first, other, body));
  const isUnnumbered = KIND_OF_DOCUMENT.test(first.text) && peers.every(({ text }) => opensFirstSection(text));
  if (flow[0] === first && first.level !== undefined && (flow[title.length] === peers[0] || isUnnumbered)) return title;
  // In a document of one look throughout, only its place marks the title.
  const isSetApart = first.level === undefined && (flow[0] === first || (first.page === 1 && others[0]?.page !== 1));
  const lastHeadsText =
    others.some((other) => other.size === first.size && other.level === undefined) && title.length === 2;
  return isSetApart ? (lastHeadsText ? [first] : title) : [];
}

/** Lines under the title, in a look that no later heading has, are subtitles and head nothing. */
function subtitlesOf(flow: Flow, title: Paragraph[], headings: Paragraph[]): Paragraph[] {
  const last = title.at(-1);
  if (!last) return [];
  const after = flow.slice(flow.indexOf(last) + 1, flow.indexOf(last) + 1 + TITLE_REACH);
  const end = after.findIndex((part) => part.type === 'table' || !headings.includes(part) || part.page !== last.page);
  const run = after.slice(0, end < 0 ? undefined : end) as Paragraph[];
  const next = after[run.length];
  const headsText = next?.type === 'table' || next?.page === last.page;
  return run.filter(
    (line) =>
      line.level === undefined &&
      !opensFirstSection(line.text) &&
      !(headsText && line === run.at(-1)) &&
      !headings.some((other) => other.size === line.size && !run.includes(other) && !title.includes(other)),
  );
}

/** Gives every heading its level, whether the file declares it or only shows it, and level 0 to the title alone. */
export function withHeadings(flow: Flow): Flow {
  const body = bodyOf(flow);
  const isHeading = (part: Flow[number], at: number): part is Paragraph => {
    if (part.type === 'table') return false;
    // A heading style on a whole paragraph is a slip.
    if (part.level !== undefined) return part.text.length <= 300 && !part.endsSection;
    if (!looksLikeHeading(part, body)) return false;
    const above = flow[at - 1];
    const followsText = above?.type === 'paragraph' && above.level === undefined && !looksLikeHeading(above, body);
    if (followsText && (part.size ?? 0) <= body.size * LARGER && completesLeadIn(above.text, part.text)) return false;
    const isPlain = !part.isBold && !part.isItalic && (part.size ?? 0) <= body.size * LARGER;
    const isPeer = (other?: Flow[number]): boolean =>
      other?.type === 'paragraph' && LIST_NUMBER.test(other.text) && numberDepth(other.text) === numberDepth(part.text);
    // Among its peers with nothing under it, a plain numbered line is an item of a list.
    return !(isPlain && isPeer(flow[at + 1]));
  };
  const found = flow.filter(isHeading);
  const title = titleOf(flow, found, body);
  const subtitles = subtitlesOf(flow, title, found);
  const headings = new Set(found.filter((heading) => !subtitles.includes(heading)));
  const open: Paragraph[] = [];
  return flow.flatMap((part): Flow => {
    if (part.type === 'table') return [part];
    if (title.includes(part)) {
      open.length = 0;
      return part === title[0] ? [{ ...part, level: 0, text: title.map(({ text }) => text).join(' ') }] : [];
    }
    if (part.endsSection) {
      const depth = open.findIndex(({ level = -1 }) => level >= (part.level ?? 0));
      if (depth >= 0) open.length = depth;
      return depth < 0 ? [] : [{ ...part, level: depth + 1 }];
    }
    if (!headings.has(part)) return [{ ...part, level: undefined }];
    // However large, a heading that only looks like one holds none of the declared top level.
    const holds = (outer: Paragraph): boolean =>
      contains(outer, part, body) &&
      !(part.level === 1 && outer.level === undefined) &&
      !CONTENTS_TITLE.test(outer.text);
    while (open.length && !holds(open.at(-1) as Paragraph)) open.pop();
    return [{ ...part, level: open.push(part) }];
  });
}
