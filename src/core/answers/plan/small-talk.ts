const GREETING = String.raw`(?:hi+|hello|hey+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|day)|morning)(?: (?:there|all|everyone|team|folks|proviso))?|how are you(?: doing)?(?: today)?|hope you(?:'re| are) (?:doing )?well`;
const THANKS = String.raw`(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot| again| in advance)?(?: for (?:that|the help|your help|helping))?|thx|ty|cheers|(?:much )?appreciated?(?: it)?|that(?:'s| was| is)? (?:really |very )?(?:help(?:s|ed|ful)|great|all|it)|ok(?:ay)?|great|perfect|cool|awesome|got it|(?:good)?bye`;
const PREAMBLE = String.raw`sorry(?: to bother you| if this is [\w ']{1,40})?|(?:i have |just )?(?:an? )?(?:quick|dumb|silly|random|one more|another) question|(?:two|three|four|a few|a couple(?: of)?) (?:quick |more )?(?:things|questions)(?: for [\w ]{1,30})?|so|um+|anyways?|please|btw`;

const only = (phrases: string): RegExp => new RegExp(`^(?:(?:${phrases})(?:[^\\p{L}\\p{N}]+|$)){1,6}$`, 'iu');
const ONLY_GREETING = only(GREETING);
const ONLY_PLEASANTRIES = only(`${GREETING}|${THANKS}`);
const ABOUT_PROVISO = /^(help|who are you|what are you|what can (you do|i ask( you)?))\W*$/i;
const OPENING = new RegExp(
  `^(?:(?:${GREETING}|${THANKS}|${PREAMBLE})(?:\\s*[,.!:—–]+\\s*|\\s+-\\s+|$)|(?:hi|hey|hello|so|ok|okay|um) ){1,6}`,
  'i',
);
const CLOSING = /[\s,]*\b(?:thanks?(?: you)?(?: so much| in advance)?|thx|cheers|please|pls)[\s.!]*$/i;

const CATALOGUE = [
  /^(?:what|which)(?: other)? (?:policies|documents|docs|files)(?: are| do| can| have)?(?: there| here| available| loaded| exist| covered| (?:you|we|i) (?:have|got|know(?: about)?|cover|ask about|search)| in (?:the|this|my|your) library)*\W*$/i,
  /^(?:(?:can you )?(?:list|show(?: me)?|give me)(?: a list of)? )?(?:all )?(?:of )?(?:the |your |our |available )?(?:policies|documents)(?: you have| there are| available)?\W*$/i,
  /^what(?:'s| is) in (?:the|this|my|your) library\W*$/i,
];

export type SmallTalk = 'greeting' | 'thanks' | 'catalogue';

/** What a message is when it needs no search. */
export function smallTalkOf(message: string): SmallTalk | undefined {
  if (ONLY_GREETING.test(message) || ABOUT_PROVISO.test(message)) return 'greeting';
  if (ONLY_PLEASANTRIES.test(message)) return 'thanks';
  const request = withoutPleasantries(message);
  return CATALOGUE.some((pattern) => pattern.test(request)) ? 'catalogue' : undefined;
}

export function withoutPleasantries(sentence: string): string {
  return sentence.replace(OPENING, '').replace(CLOSING, '').trim();
}
