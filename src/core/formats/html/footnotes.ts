import { isTag, type AnyNode, type ParentNode } from 'domhandler';
import { allTags, childTags, findTags, removeAll, textOf, type Tag } from '../markup.ts';

export interface Footnote {
  mark: string;
  /** Only the first link to a note has its text. */
  body?: Tag;
}

const MARK = /^\s*[[(]?(\d{1,3}|[a-z]|[ivx]{1,4}|\*{1,3}|[†‡]{1,2})[\])]?\.?\s*$/;
const NOTE_BLOCK = /^(?:li|p|div|aside|dd|section)$/;
const MAX_NOTE_CHARACTERS = 3_000;

const parentOf = ({ parent }: AnyNode): Tag | undefined => (parent && isTag(parent) ? parent : undefined);

/** A footnote's mark that only a style sheet raises. */
export function isFootnoteMark({ name, attribs }: Tag): boolean {
  return name === 'a' && /noteref|footnote-?ref/i.test(`${attribs.role} ${attribs.class}`);
}

function leadsToNote(link: Tag): boolean {
  const isRaised = parentOf(link)?.name === 'sup' || childTags(link, 'sup').length > 0;
  return (
    isRaised ||
    isFootnoteMark(link) ||
    /^#_?(?:fn|ftn|edn|footnote|endnote|cite_note|sdfootnote)/i.test(link.attribs.href ?? '')
  );
}

/** Each link to a footnote with its note. The notes are taken out, to be placed after the paragraphs that they belong to. */
export function takeFootnotes(root: ParentNode): Map<Tag, Footnote> {
  const tags = allTags(root);
  const targets = new Map(
    tags.flatMap((tag, at) => [tag.attribs.id, tag.attribs.name].flatMap((id) => (id ? [[`#${id}`, at]] : []))),
  );
  const notes = new Map<Tag, Footnote>();
  const [bodies, tooLong] = [new Set<Tag>(), new Set<Tag>()];
  const ownMarks: Tag[] = [];
  tags.forEach((link, at) => {
    const target = targets.get(link.attribs.href ?? '') ?? -1;
    const [, mark] = (link.name === 'a' && target > at && leadsToNote(link) && MARK.exec(textOf(link))) || [];
    let body = mark ? tags[target] : undefined;
    while (body && !NOTE_BLOCK.test(body.name)) body = parentOf(body);
    if (!mark || !body || tooLong.has(body)) return;
    if (textOf(body).length > MAX_NOTE_CHARACTERS) return void tooLong.add(body);
    // Notes that are only lines of one paragraph, or that share one with their link, stay where they are.
    const inside = allTags(body);
    if (
      inside.includes(link) ||
      inside.filter(({ attribs }) => attribs.id ?? attribs.name).filter((tag) => MARK.test(textOf(tag))).length > 1
    )
      return;
    notes.set(link, { mark, body: bodies.has(body) ? undefined : body });
    bodies.add(body);
    const isOwnMark = (tag: Tag): boolean =>
      (/^(?:a|sup|span)$/.test(tag.name) &&
        MARK.exec(textOf(tag))?.[1] === mark &&
        textOf(body).trimStart().startsWith(textOf(tag).trim())) ||
      (tag.name === 'a' && /^\s*[↩↑^]/u.test(textOf(tag)));
    ownMarks.push(...findTags(body, isOwnMark).filter((tag, place) => !place || !MARK.test(textOf(tag))));
  });
  removeAll([...ownMarks, ...bodies]);
  return notes;
}
