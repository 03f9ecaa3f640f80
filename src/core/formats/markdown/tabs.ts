import { END_OF_SECTION } from '../../documents/blocks.ts';
import { edited, withCodeBlanked } from './code.ts';

/** A tab as Docusaurus and its like, Liquid and Hugo write it. */
const TAG =
  /<\/?(?:TabItem|Tab|Tabs\.Tab|TabPanel|Accordion)(?:\s[^<>]{0,500})?>|\{%-? ?(?:end)?tab(?: [^{}]{0,300})?%\}|\{\{[<%] ?\/? ?tab(?: [^{}]{0,300})?[>%]\}\}/g;
const CLOSING_TAG = /^(?:<\/|\{%-? ?end|\{\{[<%] ?\/)/;
const WHOLE_TAG = RegExp(`^(?:${TAG.source})$`);
/** MkDocs: the tab holds what is indented below it. */
const INDENTING = /^===[!+]{0,2} "(.{1,200})"$/;
/** MyST and VuePress: the tab ends at a line of colons, or at the next. */
const FENCED = /^(?::{3,9} ?(?:\{tab(?:-item)?\}|tab)|@tab(?::active)?) (.{1,200})$/;
const ANY_TAB = RegExp(`${TAG.source}|^[ \\t]*(?:===[!+]{0,2} "|:{3,9} ?\\{?tab|@tab)`, 'm');
const MAX_LEVEL = 6;

interface Tab {
  level: number;
  /** The level of the heading above its set. */
  outer: number;
  syntax: 'tag' | 'indenting' | 'fenced';
  indent: number;
  /** How far its text is indented. */
  margin?: number;
}

function labelOf(tag: string): string {
  const value = (keys: string): string | undefined => RegExp(`\\b(?:${keys})=\\{?(["'])(.*?)\\1`, 's').exec(tag)?.[2];
  const unnamed = /tab (?:"([^"]*)"|(?:\S+ )?([^%>]+?)) ?-?[%>]/.exec(tag)?.slice(1).join('');
  return value('label|title|header|name|tabName') ?? value('value') ?? (tag.startsWith('<') ? '' : (unnamed ?? ''));
}

/** Makes each tab a section under its label, so that a rule for one country is never read as another's. */
export function withTabsAsSections(source: string): string {
  if (!ANY_TAB.test(source)) return source;
  const onOwnLines = [...withCodeBlanked(source).matchAll(TAG)].map(({ 0: tag, index: start }) => ({
    start,
    end: start + tag.length,
    text: `\n${tag.replaceAll('\n', ' ')}\n`,
  }));
  const text = edited(source, onOwnLines);
  const prose = withCodeBlanked(text).split('\n');
  const open: Tab[] = [];
  const written: string[] = [];
  let level = 1;
  const addHeading = (depth: number, name: string): void => void written.push('', `${'#'.repeat(depth)} ${name}`, '');
  const close = (): void => {
    const tab = open.pop();
    if (!tab) return;
    addHeading(tab.level, END_OF_SECTION);
    level = tab.outer;
  };

  text.split('\n').forEach((line, at) => {
    const content = prose[at]?.trim() ?? '';
    const indent = line.length - line.trimStart().length;
    const isOutside = (tab?: Tab): boolean => tab?.syntax === 'indenting' && indent <= tab.indent;
    while (content && isOutside(open.at(-1))) close();
    const [isTag, indenting, fenced] = [WHOLE_TAG.test(content), INDENTING.exec(content), FENCED.exec(content)];
    if (open.at(-1)?.syntax === 'fenced' && (fenced || /^:{3,9}$/.test(content))) close();
    if (isTag && CLOSING_TAG.test(content)) return close();
    if (isTag || indenting || fenced) {
      const tab: Tab = {
        level: Math.min(level + 1, MAX_LEVEL),
        outer: level,
        indent,
        syntax: isTag ? 'tag' : indenting ? 'indenting' : 'fenced',
      };
      addHeading((level = tab.level), indenting?.[1] ?? fenced?.[1] ?? labelOf(content));
      return void (content.endsWith('/>') || open.push(tab));
    }
    const tab = open.at(-1);
    if (tab && content) tab.margin ??= indent;
    const [, hashes, name = ''] = /^(#{1,6}) (.*)/.exec(content && (tab || indent < 4) ? line.trim() : '') ?? [];
    const isHeading = hashes && content.startsWith('#');
    if (isHeading && tab)
      return addHeading((level = Math.min(Math.max(hashes.length, tab.level + 1), MAX_LEVEL)), name);
    if (isHeading) level = hashes.length;
    written.push(line.slice(Math.min(indent, tab?.margin ?? 0)));
  });
  return written.join('\n');
}
