import type { Conversion } from '../../documents/types.ts';
import { otherFormat } from '../faults.ts';
import { marginLines } from '../flow/margin-lines.ts';
import { writeMarkdown } from '../flow/write.ts';
import { childAt, childTags, findTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { readDiagrams } from '../office/drawings.ts';
import { Parts } from '../office/parts.ts';
import { UNREAD_CHARTS, UNREAD_ICONS, UNREAD_OBJECTS, UNREAD_PICTURES } from '../warnings.ts';
import { BodyReader } from './body.ts';
import { Numbering } from './numbering.ts';
import { iconText, isIcon, seenTags } from './runs.ts';
import { isOn, Styles } from './styles.ts';

/** Half of a page, in Word's units of 1/914,400 inch, squared. */
const LARGE_PICTURE = 35 * 914_400 ** 2;

/** The headers and footers that are shown. Files keep others, which may be stale. */
function marginIds(body: Tag): Set<string | undefined> {
  const shown = findTags(body, ({ name }) => name === 'sectPr').flatMap((section) =>
    childTags(section).filter(
      ({ name, attribs: { type = 'default' } }) =>
        name.endsWith('erReference') && (type === 'default' || (type === 'first' && isOn(childAt(section, 'titlePg')))),
    ),
  );
  return new Set(shown.map(({ attribs }) => attribs.id));
}

function unreadParts(body: Tag): string[] {
  const isLarge = ({ attribs: { cx, cy } }: Tag): boolean => Number(cx) * Number(cy) >= LARGE_PICTURE;
  const pictures = seenTags(body, 'drawing').filter(
    (tag) => !seenTags(tag, 'txbxContent', 'relIds', 'chart').length && seenTags(tag, 'extent').some(isLarge),
  );
  const isMute = (cell: Tag): boolean =>
    !textOf(cell).trim() && seenTags(cell, 'drawing').some((tag) => isIcon(tag) && !iconText(tag));
  return [
    ...(seenTags(body, 'tc').some(isMute) ? [UNREAD_ICONS] : []),
    ...(pictures.length ? [UNREAD_PICTURES] : []),
    ...(seenTags(body, 'chart').length ? [UNREAD_CHARTS] : []),
    ...(seenTags(body, 'OLEObject').length ? [UNREAD_OBJECTS] : []),
    ...(seenTags(body, 'altChunk').length
      ? ['It embeds another file, which was not read. Open it in Word and save it again.']
      : []),
  ];
}

export async function readWord(bytes: Uint8Array): Promise<Conversion> {
  const parts = await Parts.open(bytes, 'a Word file');
  const main = await parts.mainPath('word/document.xml');
  const body = childAt(await parts.read(main), 'body');
  if (!body) throw otherFormat('It is not a Word document, despite its name.');
  const links = await parts.linksOf(main);
  const linked = (kind: string): Promise<Tag | undefined> => parts.read(links.get(kind) ?? `word/${kind}.xml`);
  const styles = new Styles(await linked('styles'));
  const notes = [...childTags(await linked('footnotes')), ...childTags(await linked('endnotes'))];
  const reader = new BodyReader(
    styles,
    new Numbering(await linked('numbering'), styles),
    new Map(notes.map((note) => [`${note.name} ${note.attribs.id}`, note])),
    await readDiagrams(body, parts, links),
  );
  const { text } = writeMarkdown(reader.read(body));
  const margins: string[][] = [];
  for (const path of new Set([...marginIds(body)].map((id) => links.get(id)))) {
    const part = await parts.read(path);
    const watermarks = tagsNamed(part, 'textpath').map(({ attribs }) => attribs.string ?? '');
    margins.push(watermarks, marginLines(reader.read(part)));
  }
  return {
    format: 'docx',
    text,
    margins: margins.flat(),
    fallbackTitle: await parts.title(),
    warnings: unreadParts(body),
  };
}
