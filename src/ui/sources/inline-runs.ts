import { Lexer, type MarkedToken, type Token } from 'marked';

export interface Run {
  text: string;
  isStrong?: boolean;
  isEmphasised?: boolean;
  href?: string;
}

const MAY_HOLD_STYLE = /[*_[]|https?:/;
const SAFE_LINK = /^(?:https?:\/\/|mailto:|tel:)/i;

function runsOf(tokens: Token[], style: Omit<Run, 'text'>): Run[] {
  return (tokens as MarkedToken[]).flatMap((token): Run[] => {
    if (token.type === 'strong') return runsOf(token.tokens, { ...style, isStrong: true });
    if (token.type === 'em') return runsOf(token.tokens, { ...style, isEmphasised: true });
    if (token.type === 'link' && SAFE_LINK.test(token.href))
      return runsOf(token.tokens, { ...style, href: token.href });
    if ('tokens' in token && token.tokens) return runsOf(token.tokens, style);
    return token.type !== 'html' && 'text' in token ? [{ ...style, text: token.text }] : [];
  });
}

/** A clause with its emphasis and web links, provided that it then reads just as it is quoted. Otherwise it is plain. */
export function inlineRuns(source: string, plain: string): Run[] {
  const runs = MAY_HOLD_STYLE.test(source) ? runsOf(Lexer.lexInline(source), {}) : [];
  const reading = runs.map(({ text }) => text).join('');
  return reading.replace(/\s+/g, ' ').trim() === plain ? runs : [{ text: plain }];
}
