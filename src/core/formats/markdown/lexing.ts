import { Lexer, type Token } from 'marked';
import { LIMITS } from '../../limits.ts';
import { tooDeep, tooMany } from '../faults.ts';

const DEEP_LINE = RegExp(`^[ \\t]*(?:(?:>|[-+*][ \\t]|\\d{1,9}[.)][ \\t])[ \\t]*){${LIMITS.nesting + 1}}`);
/** Text copied from a web page has these, and Markdown takes them for part of a word. */
const MARK_AND_NO_BREAK_SPACE = /^([ \t]{0,40}(?:#{1,6}|[-+*]|\d{1,9}[.)]))\u00A0/gm;
const RULE = /^[-* \t]*$/;
/** Each time a quote goes on without its `>` and then takes it up again, marked reads the rest of it afresh. */
const MAX_RESUMPTIONS = 1_000;
const TABLE_RULE = /^[\s>|:-]*$/;

/** marked builds all its tokens before any can be counted, and pads every row of a table to its full width. */
export function checkLimits(markdown: string): void {
  let [lines, cells, columns, resumptions, end] = [0, 0, 0, 0, 0];
  let wasQuoted = false;
  for (const { 0: line, index } of markdown.matchAll(/[^\n]+/g)) {
    if (index > end + 1 || !line.trim()) columns = resumptions = 0;
    else if (!columns && line.includes('-') && TABLE_RULE.test(line)) columns = line.split('|').length - 1;
    end = index + line.length;
    const isQuoted = line.trimStart().startsWith('>');
    if (isQuoted && !wasQuoted && ++resumptions > MAX_RESUMPTIONS) throw tooMany('breaks a quotation', MAX_RESUMPTIONS);
    wasQuoted = isQuoted;
    if ((cells += columns) > LIMITS.tableCells) throw tooMany('table cells', LIMITS.tableCells);
    if (++lines > LIMITS.fileLines) throw tooMany('lines a file', LIMITS.fileLines);
    if (line.length > LIMITS.nesting && DEEP_LINE.test(line) && !RULE.test(line)) throw tooDeep();
  }
}

/** Only the blocks are needed, and inline lexing is most of marked's work. */
export function lexBlocks(markdown: string): Token[] {
  checkLimits(markdown);
  try {
    return new Lexer().blockTokens(markdown.replace(MARK_AND_NO_BREAK_SPACE, '$1 '), []);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}
