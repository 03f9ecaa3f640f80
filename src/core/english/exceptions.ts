const EXCEPTION =
  /^\W*(?:however|but|except|exceptions?|unless|otherwise|only|provided|note|please note|that said|nevertheless|notwithstanding|the (?:only )?exception|after that|beyond that|(?:this|that|these|it|they)\b[^.]{0,50}\b(?:not|only|unless|except|excludes?|subject to|provided|limited to|capped))\b/i;

/** Whether a sentence opens by limiting the one before. */
export const makesException = (sentence: string): boolean => EXCEPTION.test(sentence);

const FORBIDS =
  /\b(?:not|never|cannot|\w+n['’]t|prohibit\w*|forbid\w*|banned|unacceptable|ineligible|exclu[ds]\w+|non-?\w+able)\b/i;

/** Whether a text rules something out. */
export const forbids = (text: string): boolean => FORBIDS.test(text);
