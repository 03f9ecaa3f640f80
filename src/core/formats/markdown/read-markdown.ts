import { readFrontMatter } from '../../documents/front-matter.ts';
import { withoutDittos } from '../../documents/signs.ts';
import type { Conversion } from '../../documents/types.ts';
import { someOf, unreadIncludes } from '../warnings.ts';
import { withCodeBlanked } from './code.ts';
import { withoutComments } from './comments.ts';
import { checkLimits } from './lexing.ts';
import { withTabsAsSections } from './tabs.ts';
import { withVariables } from './variables.ts';

/** How site generators and Obsidian draw another file into a page. */
const INCLUDES = [
  /\{%-? ?(?:include(?:_relative|_cached|-markdown)?|render|partial) (?:file=)?["']?([^\s"'%]{1,200})/g,
  /\{\{(?:[<%] ?|#)(?:include|readfile|include-file|reuse) (?:file=)?["']?([^\s"'%>}]{1,200})/g,
  /^[ \t]{0,40}-{1,9}8<-{1,9}\s["']?([^\s"']{1,200})/gm,
  /!\[\[([^\]|\n]{1,200})/g,
  /\{!\s?([^\s!]{1,200}\.\w+)\s?!\}/g,
  /\[!INCLUDE ?\[[^\]\n]{0,200}\]\(([^)\n]{1,200})\)/gi,
  /^import \w{1,80} from ['"]([^'"\n]{1,200}\.mdx?)['"]/gm,
  /<(?:Snippet|Include|Partial) (?:file|src)=["']([^"'\n]{1,200})/g,
  /^:{3,9}\{include\} (\S{1,200})/gm,
];
const INCLUDE_COMMENT = /<!-- ?(?:@include: ?|#include \w+=")([^\s"]{1,200})/g;
const HOLDS_NO_RULE =
  /\.(?:png|jpe?g|gif|svg|webp|mp[34])$|(?:^|\/)(?:toc|nav\w*|header|footer|figure|image|video|youtube)(?:\.html)?$/i;

/** A quoted row must make sense without the one above it. */
function withDittosSpelt(text: string): string {
  return text.replace(/(?:^\|[^\n]*(?:\n|$)){3,}/gm, (table) => {
    let above: string[] = [];
    const rows = table.split('\n').map((row) => {
      const cells = withoutDittos(row.split(/(?<!\\)\|/), above);
      above = /^[-|: ]+$/.test(row) ? [] : cells;
      return cells.join('|');
    });
    return rows.join('\n');
  });
}

/** Markdown as its site would show it: without comments, with the page's variables filled in and its tabs as sections. */
export function readMarkdown(source: string): Conversion {
  checkLimits(source);
  const head = source.slice(0, readFrontMatter(source).end);
  const { text, unknown } = withVariables(head, withoutComments(source.slice(head.length)));
  const prose = withCodeBlanked(text);
  const included = [
    ...INCLUDES.flatMap((pattern) => [...prose.matchAll(pattern)]),
    ...withCodeBlanked(source).matchAll(INCLUDE_COMMENT),
  ]
    .map(([, name = '']) => name)
    .filter((name) => !HOLDS_NO_RULE.test(name));
  const warnings = [
    ...unreadIncludes(included),
    ...(unknown.length
      ? [
          `It uses variables that it does not define (${someOf(unknown)}). Put their values in its front matter, or add the published page.`,
        ]
      : []),
  ];
  return { format: 'markdown', text: head + withDittosSpelt(withTabsAsSections(text)), warnings };
}
