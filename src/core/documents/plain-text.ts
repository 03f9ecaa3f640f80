import { decodeHTML } from 'entities';
import { Lexer, type MarkedToken, type Token } from 'marked';

/** Site-generator syntax: Hugo shortcodes, Liquid tags, and kramdown or heading attributes. */
const TEMPLATE_SYNTAX = /\{\{[<%][^{}]{0,500}[>%]\}\}|\{%[^{}]{0,500}%\}|\{:[^{}]{0,100}\}|\{#[\w-]{1,100}\}/g;
const BREAKING_TAG = /^<\/?(br|p|div|li|ul|ol|td|th|tr)\b/i;
const MAY_HOLD_MARKUP = /[*_`[<&~\\{\n]/;

function flatten(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === 'br') return ' ';
      if (token.type === 'html') return BREAKING_TAG.test(token.raw) ? ' ' : '';
      if (token.type === 'codespan') return token.text;
      if ('tokens' in token && token.tokens) return flatten(token.tokens);
      // Emphasis that opens in one sentence and closes in the next leaves its marks behind.
      return 'text' in token ? decodeHTML(token.text).replace(/\*\*|^[*_](?=\p{L})|(?<=[.!?])[*_]+$/gu, '') : '';
    })
    .join('');
}

/** What a reader sees of a stretch of inline Markdown, on one line. */
export function plainText(markdown: string): string {
  if (!MAY_HOLD_MARKUP.test(markdown)) return markdown.replace(/\s+/g, ' ').trim();
  const inline = markdown
    .replace(TEMPLATE_SYNTAX, ' ')
    .replace(/\n[ \t]*(>[ \t]*)+/g, '\n')
    .replace(/^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/, '')
    .replace(/\[([^[\]]{1,200})\]\[[^[\]]{0,100}\]/g, '$1');
  return flatten(Lexer.lexInline(inline)).replace(/\s+/g, ' ').trim();
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

export function hasContent(plain: string): boolean {
  return /[\p{L}\p{N}]/u.test(plain);
}
