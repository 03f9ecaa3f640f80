import type { Document } from '../documents/types.ts';
import { snippetsOf, type Snippet } from './snippets.ts';
import type { Fault } from './faults.ts';

/** Never meant to be published, wherever they stand. */
const UNFINISHED =
  /(?<!["“]|\b(?:[Mm]ark|[Ll]abel|[Rr]ecord|[Ee]nter)(?:ed)? (?:[\w ]{0,40}as )?)\b(?:TB[DC]|FIXME|TODO)\b(?! (?:list|item|comment)s?\b)|(?<![\w.])@(?:[Tt]odo|[Ff]ixme|tbd)\b|(?<![\w-])(?:[Tt]odo|[Ff]ixme):|\b[Ll]orem ipsum\b|\b[Tt]o be (?:confirmed|determined|decided)(?=\.?$)|(?<![\w?])\?{3,}|Error! (?:Reference source not found|Bookmark not defined)|Click (?:or tap )?here to enter (?:text|a date)|\[(?:tb[dca]|todo|to be (?:confirmed|decided|determined|agreed|completed|added))\b[^\]]{0,60}\]/g;

const BLANK_NAME = String.raw`(?:(?:insert|enter|add|specify|your|placeholder|name of|number of)\b[^\]>}]{0,60}|(?:[a-z']+[ _]){0,3}(?:name|date|amount|number|address|e-?mail|title|company|organi[sz]ation|employer|contact|placeholder)(?: here)?|x+|[●•_]+)`;
/** Gaps to be filled in, which a form or a model letter has on purpose. */
const BLANKS = [
  new RegExp(String.raw`(?<![\w\]])\[${BLANK_NAME}\](?![(\[:])`, 'gi'),
  new RegExp(String.raw`<${BLANK_NAME}>|\{\{ ?${BLANK_NAME} ?\}\}`, 'gi'),
  /\p{Sc} ?X+(?:[,.]X+)*\b|\bX{2,} ?%|\bX{2,} (?:\w+ )?(?:hours|days|weeks|months|years)\b|(?<![\w/#-])X{3,}(?:-X+)*(?![\w/-])|(?<!\()\bDD[/.-]MM[/.-]YYYY\b|(?<!\()\bMM[/.-]DD[/.-]YYYY\b|\bINSERT [A-Z ]{1,40} HERE\b/gu,
];
const ON_PURPOSE =
  /\b(?:templates?|examples?|samples?|forms?|letters?|e\.g|for instance|such as|formats?|naming|named|mask(?:ed)?|redact(?:ed)?|dates (?:as|in)|conventions?|scripts?|scenarios?|subject line|wording|replace|signature|placeholders)\b/i;
/** Elements, which are markup and not gaps. */
const TAG = /^<(?:address|title)>$/i;

function isOnPurpose({ text, title }: Document, { plain, source, context, start }: Snippet, blank: string): boolean {
  const line = text.slice(text.lastIndexOf('\n', start) + 1, start + 1);
  const isToBeSigned = source.includes('____') || /^\W*I,? /.test(plain);
  const isQuoted = /^\s*>/.test(line) || plain.split(blank).some((side) => side.split(/["“”]/).length % 2 === 0);
  const [before = '', after = ''] = source.replaceAll('\\', '').split(blank);
  const isVariable = [`where ${blank} is`, `${blank} part is`, `${blank} stands for`, `${blank}@`].some((use) =>
    text.includes(use),
  );
  const isInAddress = /\w\/$/.test(before) || /^[^@]{0,30}[>\]}]@|^@/.test(after);
  return (
    isQuoted ||
    isToBeSigned ||
    isInAddress ||
    isVariable ||
    [title, ...context, plain.replace(blank, '')].some((words) => ON_PURPOSE.test(words))
  );
}

export function placeholders(document: Document): Fault[] {
  return snippetsOf(document).flatMap((snippet) => {
    const shown = snippet.source.replace(/\]\([^)]*\)/g, '](').replace(/https?:\S+|<!--.*?-->|\\/gs, '');
    const blanks = BLANKS.flatMap((pattern) => shown.match(pattern) ?? []).filter(
      (blank) => !TAG.test(blank) && !/^\[x\]$/.test(blank) && !isOnPurpose(document, snippet, blank),
    );
    return [...(snippet.plain.match(UNFINISHED) ?? []), ...blanks].map((found) => ({
      message: `The placeholder "${found}" is still in "${document.title}".`,
      span: snippet,
    }));
  });
}
