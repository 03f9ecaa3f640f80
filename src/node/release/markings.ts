// What a file says about who may read it.
import { Parser } from 'htmlparser2';
import { parse } from 'yaml';
import { readFrontMatter } from '../../core/documents/front-matter.ts';
import type { Document } from '../../core/documents/types.ts';
import { decodeText } from '../../core/formats/encoding.ts';

/** As Hugo, Jekyll, MkDocs, Docusaurus, Eleventy, GitBook, VitePress, Starlight and Obsidian spell it, less any punctuation. */
const HIDDEN_IF_TRUE =
  /(?:^|\.)(?:search\.?(?:exclude|hidden|disabled?)|(?:exclude|hide)(?:from)?search|(?:no|disable)search|noindex|norobots|unlisted|private|hidden|headless|eleventyexcludefromcollections)$/;
const HIDDEN_IF_FALSE =
  /(?:^|\.)(?:search|searchable|(?:show|include)?insearch|pagefind|index|indexed|indexing|public|dgpublish)$/;
const ROBOTS = /\b(?:noindex|none)\b/i;

/** Nested keys are joined by full stops: `search.exclude`. */
function flatten(data: unknown, key = ''): [key: string, value: string][] {
  if (typeof data !== 'object' || !data) return [[key, String(data)]];
  return Object.entries(data).flatMap(([inner, value]) =>
    flatten(value, Array.isArray(data) ? key : `${key}.${inner}`),
  );
}

function frontMatterHides({ text, bodyStart }: Document): boolean {
  let fields = readFrontMatter(text).fields;
  try {
    const yaml = text.slice(0, bodyStart).trim().split('\n').slice(1, -1).join('\n');
    fields = [...fields, ...flatten(parse(yaml, { schema: 'failsafe', logLevel: 'error' }))];
  } catch {
    // Those that can be read line by line will do.
  }
  return fields.some(([label, value]) => {
    const key = label.toLowerCase().replace(/[^a-z.]/g, '');
    if (key.endsWith('robots') && ROBOTS.test(value)) return true;
    if (/^(?:true|yes|on)\b/i.test(value)) return HIDDEN_IF_TRUE.test(key);
    return /^(?:false|no|off)\b/i.test(value) && HIDDEN_IF_FALSE.test(key);
  });
}

function robotsTagHides(html: string): boolean {
  let isHidden = false;
  new Parser({
    onopentag(tag, { name = '', content = '' }) {
      isHidden ||= tag === 'meta' && name.toLowerCase() === 'robots' && ROBOTS.test(content);
    },
  }).end(html);
  return isHidden;
}

/** Whether a page asks to be kept out of search, and by what means. */
export function unlistingOf(document: Document, bytes: Uint8Array): 'front matter' | 'robots tag' | undefined {
  if (document.bodyStart && frontMatterHides(document)) return 'front matter';
  return document.format === 'html' && robotsTagHides(decodeText(bytes)) ? 'robots tag' : undefined;
}

const ONLY =
  /\b(?:for )?(?:hr|people(?: team)?|human resources|managers?'?|management|leadership|executives?|directors|board|legal)(?: (?:use|eyes))?[ -]only\b|\b(?:do not|not (?:for|to be)) (?:distribut|circulat|publi[sc])\w*|\bnot for (?:staff|employees)\b/i;
const SECRET =
  '(?:(?:strictly|highly|company|private (?:and|&)|privileged (?:and|&)) )?(?:confidential|restricted|top secret)';
/** The word as a stamp, a tag or a classification, and not as in "Confidential information" or "kept confidential". */
const STAMP = RegExp(
  `(?:^|[([:|/] ?|[-–—,] |^(?:this|these) (?:\\w+ ){1,3}(?:is|are) )(${SECRET})(?= ?(?:$|[)\\]|.!,;:/]|[-–—(]|and ))`,
  'i',
);
const MAX_STAMP_CHARACTERS = 120;
const OPENING_CLAUSES = 12;
const CLOSING_CLAUSES = 2;

/** The words with which a document calls itself confidential or "HR only". */
export function restrictionOf(document: Document, margins: readonly string[] = []): string | undefined {
  const { file, title, text, clauses, sections } = document;
  const ends = [...clauses.slice(0, OPENING_CLAUSES), ...clauses.slice(-CLOSING_CLAUSES)];
  const lines = [
    ...[title, ...margins, ...(sections[clauses[0]?.section ?? -1]?.headings ?? [])],
    ...readFrontMatter(text).fields.map(([label, value]) => (/^(?:true|yes)$/i.test(value) ? label : value)),
    ...ends.flatMap(({ cells, plain, marker }) => (marker ? [] : (cells?.slice(-1) ?? plain))),
    file
      .replace(/\.[^./]+$/, '')
      .replace(/[-_](?=only\b)|_/gi, ' ')
      .replace(/-(?=confidential$)/i, ' - '),
  ];
  return lines
    .filter((line) => line.length <= MAX_STAMP_CHARACTERS)
    .map((line) => ONLY.exec(line)?.[0] ?? STAMP.exec(line)?.[1] ?? /\bCONFIDENTIAL\b(?! [A-Z]{2})/.exec(line)?.[0])
    .find(Boolean);
}
