import { decodeHTMLStrict } from 'entities';
import { Lexer, type MarkedToken, type Token } from 'marked';
import { raised } from './raised.ts';
import { unshielded } from './shielding.ts';
import { boxSign, elementSign, iconSign } from './signs.ts';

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
const MAY_HOLD_MARKUP = /[*_`[<&~\\{\n]|^[:!?]{3}|:[a-z-]+:/;
const FOOTNOTE_MARK = /(\d?)(?<!\\)\[\^([^\]\s]{1,50})\](:?)/g;
const WIKI_LINK = /(?<![!\\])\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]|\n]{1,200})\]\]/g;
const EMOJI_NAME = /(?<![\w:\\]):(?:material-|octicons-|fontawesome-solid-)?([a-z_-]{1,30}?)(?:-16|-24)?:(?![\w:])/g;
const ATTRIBUTE = /([\w:-]{1,40})(?:=(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g;
const ELEMENTS = new Set(
  `a abbr address article aside audio b big blockquote br button caption center cite code col dd del details dfn div dl dt em
  figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hr i iframe img input ins kbd label li main mark nav ol p picture pre q
  s samp script section small source span strike strong style sub summary sup svg table tbody td tfoot th thead time tr tt u ul var
  video wbr`.split(/\s+/),
);
/** marked's time grows with the square of a run of unclosed marks, so longer text is read in stretches. */
const STRETCH = /[^]{1,2000}(?:\s|$)|[^]{1,2000}/g;

/** Whether a tag is only words in angle brackets, such as "<line manager>", which a browser would swallow. */
export function isPlaceholder(tag: string): boolean {
  const [, name = '', more] = /^<([A-Za-z]{2,})((?: [A-Za-z]+)*)>$/.exec(tag) ?? [];
  // A site generator's components start with a capital.
  return !!name && !ELEMENTS.has(name.toLowerCase()) && (!!more || !/^[A-Z][a-z]/.test(name));
}

function tagText(raw: string, name: string, written: string): string {
  if (isPlaceholder(raw)) return raw;
  if (BREAKING_TAG.test(raw)) return ' ';
  if (!/^(?:i|img|input|time)$/.test(name)) return '';
  const attributes = Object.fromEntries(
    [...written.matchAll(ATTRIBUTE)].map(([, key, ...value]) => [key, value.join('')]),
  );
  return name === 'time' ? (raw.endsWith('/>') && attributes.datetime) || '' : (elementSign(name, attributes) ?? '');
}

function flatten(tokens: Token[], unseen: string[] = []): string {
  return (tokens as MarkedToken[])
    .map((token, at) => {
      if (token.type === 'html') {
        const [, slash, name = '', attributes = ''] = /^<(\/?)([\w-]+)([^]*)>/.exec(token.raw.toLowerCase()) ?? [];
        if (slash && name === unseen.at(-1)) unseen.pop();
        else if (name && !slash && (name === unseen.at(-1) || isHiddenInline(name, attributes))) unseen.push(name);
        return unseen.length ? '' : tagText(token.raw, name, attributes);
      }
      // Without its line, "~~30~~ 60 days" would state both figures.
      if (unseen.length || (token.type === 'del' && token.raw.startsWith('~~'))) return '';
      if (token.type === 'br') return ' ';
      if (token.type === 'codespan' || token.type === 'escape') return token.text;
      if ('tokens' in token && token.tokens) {
        // Markdown takes the signs in "2~4 or 8~12" and "8*1.5*base" for marks, and would join the figures.
        const isProduct =
          token.type === 'em' &&
          /\d\*[\w(]|[\w)]\*\d/.test(
            `${tokens[at - 1]?.raw.slice(-1) ?? ''}${token.raw.slice(0, 2)} ${token.raw.slice(-2)}${tokens[at + 1]?.raw.charAt(0) ?? ''}`,
          );
        const sign = token.type === 'del' || isProduct ? token.raw.charAt(0) : '';
        return sign + flatten(token.tokens, unseen) + sign;
      }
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

const oneLine = (text: string): string =>
  unshielded(text).replace(INVISIBLE, '').replace(/\s+/g, ' ').trim().normalize();

/** What a reader sees of a stretch of inline Markdown, on one line. */
export function plainText(markdown: string): string {
  if (!MAY_HOLD_MARKUP.test(markdown)) return oneLine(markdown);
  const inline = markdown
    .replace(TEMPLATE_SYNTAX, ' ')
    .replace(CALL_OUT, '')
    .replace(SUPERSCRIPT, (_, before: string, digits: string) => before + raised(digits, before))
    .replace(/(?<=\[\^\d{1,3}\])(?=\[\^)/g, ' ')
    .replace(
      FOOTNOTE_MARK,
      (_, before: string, name: string, colon: string, at: number) =>
        before + (/^\d+$/.test(name) ? raised(name, before) : `${at ? ' ' : ''}\\[${name}\\]`) + (at ? colon : ''),
    )
    .replace(WIKI_LINK, '$1')
    .replace(EMOJI_NAME, (whole, name: string) => iconSign(name) ?? whole)
    .replace(/^\[([ xX])\](?= )/, (_, mark: string) => boxSign(mark !== ' '))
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
