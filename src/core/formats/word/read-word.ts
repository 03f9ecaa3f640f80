import { LIMITS } from '../../limits.ts';
import { decodeText } from '../encoding.ts';
import { damaged, otherFormat, unpacksTooLarge } from '../faults.ts';
import { paragraphsIn } from '../flow/types.ts';
import { writeMarkdown } from '../flow/write.ts';
import { childAt, childTags, findTags, parseMarkup, textOf, type Tag } from '../markup.ts';
import type { Conversion } from '../../documents/types.ts';
import { zipEntries, type ZipEntry } from '../zip.ts';
import { BodyReader } from './body.ts';
import { Numbering } from './numbering.ts';
import { seenTags } from './runs.ts';
import { isOn, Styles } from './styles.ts';

const KIND = 'a Word file';
const CLOSING_TAG = /<\/(?:[\w.-]+:)?([\w.-]+)\s*>$/;
/** Half of a page, in Word's units of 1/914,400 inch, squared. */
const LARGE_PICTURE = 35 * 914_400 ** 2;

class Parts {
  private readonly entries: Map<string, ZipEntry>;

  constructor(bytes: Uint8Array) {
    const entries = zipEntries(bytes, KIND);
    if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.archiveBytes) throw unpacksTooLarge();
    this.entries = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  }

  /** A part's root element. */
  read(path?: string): Tag | undefined {
    const entry = this.entries.get(path?.toLowerCase() ?? '');
    if (!entry) return undefined;
    const xml = decodeText(entry.read()).trimEnd();
    const [root] = childTags(parseMarkup(xml, 'xml'));
    // The parser forgives a part that was cut short, which would lose its end unnoticed.
    if (!root || (root.children.length && CLOSING_TAG.exec(xml.slice(-200))?.[1] !== root.name)) throw damaged(KIND);
    return root;
  }

  /** The paths of the parts that a part refers to, by ID and by kind. Links to outside the file lead nowhere. */
  linksOf(path: string): Map<string | undefined, string> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const links = childTags(this.read(`${folder}_rels/${path.slice(folder.length)}.rels`));
    return new Map(
      links.flatMap(({ attributes: { Id = '', Type = '', Target = '' } }) =>
        [Id, Type.slice(Type.lastIndexOf('/') + 1)].map((key) => [
          key,
          Target.startsWith('/') ? Target.slice(1) : folder + Target,
        ]),
      ),
    );
  }
}

/** The headers and footers that are shown. Files keep others, which may be stale. */
function marginIds(body: Tag): Set<string | undefined> {
  const shown = findTags(body, ({ name }) => name === 'sectPr').flatMap((section) =>
    childTags(section).filter(
      ({ name, attributes: { type = 'default' } }) =>
        name.endsWith('erReference') && (type === 'default' || (type === 'first' && isOn(childAt(section, 'titlePg')))),
    ),
  );
  return new Set(shown.map(({ attributes }) => attributes.id));
}

function unreadParts(body: Tag): string[] {
  const isLarge = ({ attributes: { cx, cy } }: Tag): boolean => Number(cx) * Number(cy) >= LARGE_PICTURE;
  const pictures = seenTags(body, 'drawing').filter(
    (tag) => !seenTags(tag, 'txbxContent').length && seenTags(tag, 'extent').some(isLarge),
  );
  return [
    ...(pictures.length
      ? ['It has large pictures, and any words in them were not read. Type out those that matter.']
      : []),
    ...(seenTags(body, 'altChunk').length
      ? ['It embeds another file, which was not read. Open it in Word and save it again.']
      : []),
  ];
}

export function readWord(bytes: Uint8Array): Conversion {
  const parts = new Parts(bytes);
  const main = parts.linksOf('').get('officeDocument') ?? 'word/document.xml';
  const body = childAt(parts.read(main), 'body');
  if (!body) throw otherFormat('It is not a Word document, despite its name.');
  const links = parts.linksOf(main);
  const linked = (kind: string): Tag | undefined => parts.read(links.get(kind) ?? `word/${kind}.xml`);
  const styles = new Styles(linked('styles'));
  const notes = [...childTags(linked('footnotes')), ...childTags(linked('endnotes'))];
  const reader = new BodyReader(
    styles,
    new Numbering(linked('numbering'), styles),
    new Map(notes.map((note) => [`${note.name} ${note.attributes.id}`, note])),
  );
  const { text } = writeMarkdown(reader.read(body));
  const margins = [...new Set([...marginIds(body)].map((id) => links.get(id)))].flatMap((path) => {
    const part = parts.read(path);
    const watermarks = findTags(part, ({ name }) => name === 'textpath').map(
      ({ attributes }) => attributes.string ?? '',
    );
    return [...watermarks, ...paragraphsIn(reader.read(part)).flatMap((paragraph) => paragraph.text.split('\n'))];
  });
  const fallbackTitle = textOf(childAt(parts.read('docProps/core.xml'), 'title'));
  return { format: 'docx', text, margins, fallbackTitle, warnings: unreadParts(body) };
}
