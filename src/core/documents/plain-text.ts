import { decodeHTMLStrict } from 'entities';
import { Lexer, type MarkedToken, type Token } from 'marked';
import { raised } from './raised.ts';

/** Site-generator syntax: Hugo shortcodes, Liquid tags, MDX comments, and kramdown or heading attributes. */
const TEMPLATE_SYNTAX =
  /(?<!\\)(?:\{\{[<%][^{}]{0,500}[>%]\}\}|\{%[^{}]{0,500}%\}|\{\/\*[^{}]{0,800}\*\/\}|\{:[^{}]{0,100}\}|\{[#.][\w-]{1,100}\})/g;
/** The lines that open and close a call-out in Docusaurus and MkDocs. */
const CALL_OUT = /^(?::{3,9} ?\w{0,20}|(?:!!!|\?\?\?\+?) \w{1,20})|\n:{3,9}[ \t]*$/g;
/** Colour codes from a terminal, other control codes, soft hyphens and zero-width spaces. */
// eslint-disable-next-line no-control-regex
const INVISIBLE = /\x1b\[[\d;]{0,20}m|[\0-\x08\x0e-\x1f\x7f\u00AD\u200B\u2060\uFEFF]/g;
const SUPERSCRIPT = /(\d?)<sup>([\d, ]{1,9})<\/sup>/gi;
const BREAKING_TAG = /^<\/?(br|p|div|li|ul|ol|td|th|tr)\b/i;
const MAY_HOLD_MARKUP = /[*_`[<&~\\{\n]|^[:!?]{3}/;
/** marked's time grows with the square of a run of unclosed marks, so longer text is read in stretches. */
const STRETCH = /[^]{1,2000}(?:\s|$)|[^]{1,2000}/g;

function flatten(tokens: Token[], unseen: string[] = []): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === 'html') {
        const [, slash, name = '', attributes = ''] = /^<(\/?)([\w-]+)([^]*)>/.exec(token.raw.toLowerCase()) ?? [];
        if (slash && name === unseen.at(-1)) unseen.pop();
        else if (name && !slash && (name === unseen.at(-1) || isHiddenInline(name, attributes))) unseen.push(name);
        return BREAKING_TAG.test(token.raw) ? ' ' : '';
      }
      // Without its line, "~~30~~ 60 days" would state both figures.
      if (unseen.length || (token.type === 'del' && token.raw.startsWith('~~'))) return '';
      if (token.type === 'br') return ' ';
      if (token.type === 'codespan' || token.type === 'escape') return token.text;
      if ('tokens' in token && token.tokens) return flatten(token.tokens, unseen);
      // Emphasis that opens in one sentence and closes in the next leaves its marks behind.
      return 'text' in token ? decodeHTMLStrict(token.text).replace(/\*\*|^[*_](?=\p{L})|(?<=[.!?])[*_]+$/gu, '') : '';
    })
    .join('');
}

function isHiddenInline(name: string, attributes: string): boolean {
  return (
    /^(del|s|strike)$/.test(name) ||
    (name === 'span' && /display: ?none|line-through|\shidden(?![\w-])/.test(attributes))
  );
}

const oneLine = (text: string): string => text.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim().normalize();

/** What a reader sees of a stretch of inline Markdown, on one line. */
export function plainText(markdown: string): string {
  if (!MAY_HOLD_MARKUP.test(markdown)) return oneLine(markdown);
  const inline = markdown
    .replace(TEMPLATE_SYNTAX, ' ')
    .replace(CALL_OUT, '')
    .replace(SUPERSCRIPT, (_, before: string, digits: string) => before + raised(digits, before))
    .replace(/\n[ \t]*(>[ \t]*)+/g, '\n')
    .replace(/^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/, '')
    .replace(/\[([^[\]]{1,200})\]\[[^[\]]{0,100}\]/g, '$1');
  return oneLine((inline.match(STRETCH) ?? []).map((stretch) => flatten(Lexer.lexInline(stretch))).join(''));
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

export function hasContent(plain: string): boolean {
  return /[\p{L}\p{N}]/u.test(plain);
}
