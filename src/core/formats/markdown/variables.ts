import { parseDocument } from 'yaml';
import { readFrontMatter } from '../../documents/front-matter.ts';
import { LIMITS } from '../../limits.ts';
import { tooMany } from '../faults.ts';
import { edited, withCodeBlanked, type Edit } from './code.ts';

/** A variable as Jekyll, MkDocs, VitePress, Hugo, Markdoc and MDX write it. */
const VARIABLE = RegExp(
  [
    String.raw`\{\{-? {0,3}([$.]{0,2}[a-z_][\w.-]{0,80}) {0,3}(?:\|[^{}\n]{0,100})?-?\}\}`,
    String.raw`\{\{[<%] ?(?:param|meta) "?([\w.-]{1,80})"? ?[>%]\}\}`,
    String.raw`\{% \$([\w.-]{1,80}) %\}`,
    String.raw`(?<![{$\\=])\{ ?([a-z_][\w.]{0,80}) ?\}(?!\})`,
  ].join('|'),
  'gi',
);
const SCOPE = /^[$.]*(?:(?:page|markdoc)\.)?(?:(?:frontmatter|meta|params|vars)\.)?/i;
const DEFINITION =
  /(?:\{%-? ?(?:assign|set)|^export const) (\w{1,80}) ?= ?(?:"([^"\n]{0,500})"|'([^'\n]{0,500})'|([\d.]{1,30}))(?: ?-?%\}|;?$)/gm;

function valuesOf(head: string, body: string): (name: string) => string | undefined {
  const fields = new Map(readFrontMatter(head).fields.map(([label, value]) => [label.toLowerCase(), value]));
  for (const [, name = '', ...value] of body.matchAll(DEFINITION)) fields.set(name.toLowerCase(), value.join(''));
  const nested = parseDocument(head.trim().replace(/^---|\n(?:---|\.\.\.)$/g, ''), { schema: 'failsafe' });
  return (name) => {
    const path = name.replace(SCOPE, '');
    const value =
      fields.get(path.toLowerCase()) ?? nested.getIn(path.split('.')) ?? nested.getIn(['params', ...path.split('.')]);
    return typeof value === 'string' && value ? value.replace(/\s+/g, ' ').trim() : undefined;
  };
}

/** Fills in what the page itself defines. `unknown` names the variables that only its site could fill. */
export function withVariables(head: string, body: string): { text: string; unknown: string[] } {
  const prose = withCodeBlanked(body);
  const uses = [...prose.matchAll(VARIABLE)];
  if (!uses.length) return { text: body, unknown: [] };
  const valueOf = valuesOf(head, prose);
  const unknown = new Set<string>();
  let length = body.length;
  const edits = uses.flatMap(({ 0: whole, index: start, ...groups }): Edit[] => {
    const name = groups[1] ?? groups[2] ?? groups[3] ?? groups[4] ?? '';
    const value = valueOf(name);
    const isInAddress = /(?:\]\(|=["']|\]: )[^\s)"']*$/.test(prose.slice(Math.max(0, start - 200), start));
    if (value === undefined && !groups[4] && !isInAddress) unknown.add(name);
    // A tag would be dropped, and leave a sentence that looks whole.
    const text = value ?? (groups[2] || groups[3] ? `{{ ${name} }}` : whole);
    if ((length += text.length - whole.length) > LIMITS.fileBytes) throw tooMany('characters a file', LIMITS.fileBytes);
    return [{ start, end: start + whole.length, text }];
  });
  const filled = edited(body, edits);
  return { text: filled.replace(DEFINITION, ''), unknown: [...unknown] };
}
