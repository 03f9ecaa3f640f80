import { termsOf } from '../../english/words.ts';
import { withoutPleasantries } from './small-talk.ts';

/** A message, reduced to what it asks and the situation that it asks about. */
export interface Message {
  situation: string;
  asks: string[];
  isComparison: boolean;
}

const AUXILIARY = String.raw`(?:is|are|was|were|am|do|does|did|can|could|may|must|will|would|should|has|have)(?:n'?t)?`;
const SUBJECT = String.raw`(?:i|we|you|they|he|she|it|there|that|this|these|those|my|our|their|the|an?|any\w*|some\w+)`;
/** "When I travel" opens a condition, and "when do I travel" a question. */
const WH_WORD = String.raw`(?:(?:by|to|for|in|at|from|within|after|on|under) )?(?:what|which|who|whom|whose|when|where|why|how)(?:'?s)?\b(?! (?:i|we|you|they|he|she|my|our|an?|someone)\b)`;
const QUESTION_OPENER = `(?:${WH_WORD}|${AUXILIARY} ${SUBJECT}\\b)`;

const OPENS_QUESTION = new RegExp(`^(?:(?:and|also|but|plus),? )*(?:${WH_WORD}|${AUXILIARY} )`, 'i');
const FIRST_QUESTION_CLAUSE = new RegExp(`[,:;—–] ?(?:so |but |and )?(?=${QUESTION_OPENER})`, 'i');
const JOINED_QUESTION = new RegExp(
  `(?:[,;]? (?:and|plus|&)(?: also,?)?|[,;] also,?|;) (?:if so,? )?(?=${QUESTION_OPENER})|, (?=(?:how|what)\\b|${QUESTION_OPENER}.*, and ${QUESTION_OPENER})`,
  'i',
);
const REQUEST = /\b(?:wondering|(?:want|need|like) to know|tell me|not sure (?:if|whether|how|what))\b/i;
const TWO_THINGS = /^(what(?:'s| is| are)) (the .{3,60}?),? and (the .{3,60})$/i;
/** Terms of questions such as "Is that OK?", which ask nothing without their neighbour. */
const EMPTY_TERMS = new Set(
  termsOf(
    'ok okay allowed fine right true normal possible need know help ideas advice think mean happen now else work like really supposed',
  ),
);

const COMPARISONS = [
  /^(?:what(?:'?s| is| are) )?(?:the )?differences? between (?<left>.+?) and (?<right>.+)$/i,
  /^compare (?<left>.+?) (?:and|with|to|vs\.?|versus) (?<right>.+)$/i,
  /^how (?:does|do|is|are) (?<left>.+?) (?:differ(?:ent)? from|compared? (?:to|with)) (?<right>.+)$/i,
  /^how do (?<left>.+?) and (?<right>.+?) (?:differ|compare)$/i,
  /^how (?:does|do|is|are) (?<aspect>.+?) differ(?:ent)? (?:for|between|in) (?<left>.+?) and (?<right>.+)$/i,
  /^(?:which|what) (?:one )?(?:is )?(?<aspect>[^,:]{0,40}\b(?:\w+er|more|less))[,:] (?<left>.+?) or (?<right>.+)$/i,
  /^(?<left>.+?) (?:vs\.?|versus|compared (?:to|with)) (?<right>.+)$/i,
];

/** A longer side says all of itself. */
const MAX_SIDE_WORDS = 4;

/** Gives each side the words that they share: "short-term vs long-term disability", "leave in Spain vs Italy". */
function sidesOf(ask: string): string[] | undefined {
  const sides = COMPARISONS.map((pattern) => pattern.exec(ask.replace(/[?.!]+$/, ''))?.groups).find(Boolean);
  if (!sides?.left || !sides.right) return undefined;
  const [, rightSide = '', aspect = sides.aspect ?? ''] = /^(.+?)(?:[,:] (.+))?$/.exec(sides.right) ?? [];
  const [, frame = '', leftSide = ''] = /^(.*(?:\b(?:for|in|of|on|how)|:) )?(.+)$/i.exec(sides.left) ?? [];
  const [left, right] = [leftSide.split(' '), rightSide.replace(/^(for|in|of|on) /i, '').split(' ')];
  if (right.length > MAX_SIDE_WORDS) return [sides.left, rightSide].map((side) => `${side}${aspect && `, ${aspect}`}`);
  const isWhole = (words: string[]): boolean => /^(?:the|an?)$/i.test(words[0] ?? '');
  const ending = isWhole(right) ? [] : right.slice(left.length);
  const opening = isWhole(right) ? [] : left.slice(0, Math.max(0, left.length - right.length));
  return [
    [...left, ...ending],
    [...opening, ...right],
  ].map((words) => `${frame}${words.join(' ')}${aspect && `, ${aspect}`}`);
}

/** In "…and is sick time separate?" any noun opens a second question, unless a clause before could own the verb. */
const SECOND_QUESTION =
  /^(\w+(?:(?!\b(?:if|when|that|which|who)\b).)+?),? and ((?:is|are|does|(?:do|can)(?= \w+s\b)) \S+ \S.*)$/i;
/** "What about sick days, who do I tell?" names a subject and then asks one thing of it. */
const NEW_SUBJECT = /^(?:and )?(?:what|how) about [^,]+, /i;

function splitAsk(ask: string): string[] {
  if (NEW_SUBJECT.test(ask)) return [ask];
  const [, opener, first, second] = TWO_THINGS.exec(ask) ?? [];
  if (opener) return [`${opener} ${first}?`, `${opener} ${second}`];
  return ask.split(JOINED_QUESTION).flatMap((one) => SECOND_QUESTION.exec(one)?.slice(1) ?? one);
}

const asksSomething = (ask: string): boolean =>
  /\b(how \w+|when|who|where)\b/i.test(ask) || termsOf(ask).some((term) => !EMPTY_TERMS.has(term));

export function sentencesOf(text: string): string[] {
  const sentences = text.split(/(?<=[?!]|(?<!\b(?:vs|e\.g|i\.e|etc|no|dr|mrs?|ms|[a-z]\.[a-z]))\.)\s+|\n+/i);
  return sentences.map(withoutPleasantries).filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

export function readMessage(text: string): Message {
  const situation: string[] = [];
  const asks: string[] = [];
  let isComparison = false;
  const sentences = sentencesOf(text);
  for (const sentence of sentences) {
    const sides = sidesOf(sentence);
    const clause = OPENS_QUESTION.test(sentence) ? null : FIRST_QUESTION_CLAUSE.exec(sentence);
    if (sides) {
      isComparison = true;
      asks.push(...sides);
    } else if (clause) {
      situation.push(sentence.slice(0, clause.index + 1));
      asks.push(...splitAsk(sentence.slice(clause.index + clause[0].length)));
    } else if (OPENS_QUESTION.test(sentence)) asks.push(...splitAsk(sentence));
    else if (sentence.includes('?') || REQUEST.test(sentence)) asks.push(sentence);
    else situation.push(sentence);
  }
  const real = asks.filter(asksSomething);
  if (real.length) return { situation: situation.join(' '), asks: real, isComparison };
  return { situation: '', asks: [sentences.join(' ') || text], isComparison: false };
}
