// Word, Excel, PowerPoint and OpenDocument files are all archives of XML parts.
import { LIMITS } from '../../limits.ts';
import { decodeText } from '../encoding.ts';
import { damaged, unpacksTooLarge } from '../faults.ts';
import { childAt, childTags, parseMarkup, textOf, type Tag } from '../markup.ts';
import { zipEntries, type ZipEntry } from '../zip.ts';

const CLOSING_TAG = /<\/(?:[\w.-]+:)?([\w.-]+)\s*>$/;

/** The paths of the parts that a part refers to, by ID and by kind. */
export type Links = Map<string | undefined, string>;

function resolve(folder: string, target: string): string {
  const names: string[] = [];
  for (const name of (target.startsWith('/') ? target : folder + target).split('/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

export class Parts {
  /** A part may be named many times over, and each reading counts. */
  private bytesLeft: number = LIMITS.archiveBytes;

  private constructor(
    private readonly entries: Map<string, ZipEntry>,
    private readonly kind: string,
  ) {}

  /** `kind` names the file in a message, such as "a Word file". */
  static async open(bytes: Uint8Array, kind: string): Promise<Parts> {
    const entries = await zipEntries(bytes, kind);
    if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.archiveBytes) throw unpacksTooLarge();
    return new Parts(new Map(entries.map((entry) => [entry.name.toLowerCase(), entry])), kind);
  }

  /** A part's root element. */
  async read(path?: string): Promise<Tag | undefined> {
    const entry = this.entries.get(path?.toLowerCase() ?? '');
    if (!entry) return undefined;
    if ((this.bytesLeft -= entry.size) < 0) throw unpacksTooLarge();
    const xml = decodeText(await entry.read()).trimEnd();
    const [root] = childTags(parseMarkup(xml, 'xml'));
    // The parser forgives a part that was cut short, which would lose its end unnoticed.
    const isWhole = root && (!root.children.length || CLOSING_TAG.exec(xml.slice(-200))?.[1] === root.name);
    if (!isWhole) throw damaged(this.kind);
    return root;
  }

  /** A part that the file is incomplete without. */
  async need(path?: string): Promise<Tag> {
    const root = await this.read(path);
    if (!root) throw damaged(this.kind);
    return root;
  }

  /** Links to outside the file lead nowhere. */
  async linksOf(path: string): Promise<Links> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const links = childTags(await this.read(`${folder}_rels/${path.slice(folder.length)}.rels`));
    return new Map(
      links.flatMap(({ attribs: { Id = '', Type = '', Target = '' } }) =>
        [Id, Type.slice(Type.lastIndexOf('/') + 1)].map((key) => [key, resolve(folder, Target)]),
      ),
    );
  }

  async mainPath(usual: string): Promise<string> {
    return (await this.linksOf('')).get('officeDocument') ?? usual;
  }

  /** The title among the file's properties. */
  async title(): Promise<string> {
    return textOf(childAt(await this.read('docProps/core.xml'), 'title'));
  }
}

/** The ID of the link that a tag follows, whatever prefix the file gives it. */
export function linkIdOf({ attribs }: Tag): string | undefined {
  return Object.entries(attribs).find(([key]) => key.endsWith(':id'))?.[1];
}
