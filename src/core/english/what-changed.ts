const POLICIES = '(?:(?:the|our|any|company) )?(?:polic(?:y|ies)|handbook|rules|documents)';
const LATELY =
  '(?:recently|lately|today|this (?:week|month|quarter|year)|since (?:my last visit|i was last here|i last \\w+|(?:the )?last (?:time|release|update|version|edition)))';
const CHANGED = '(?:been |was |were )?(?:recently )?(?:changed|updated|revised|new)';
const CHANGES = '(?:(?:recent|latest|new) )?(?:policy )?(?:changes|updates)';
const ASKING = [
  `what(?:'?s| has| is| have)? ${CHANGED}`,
  `(?:has|is|is there) anything ${CHANGED}|(?:did )?anything (?:change|${CHANGED})`,
  `(?:which|what) ${POLICIES} (?:have |has |are )?${CHANGED}|(?:have|has) ${POLICIES} ${CHANGED}`,
  `(?:(?:what (?:are|were)|show(?: me)?|list|tell me(?: about)?) (?:the )?|(?:(?:are|were) there |have there been )?any )?${CHANGES}`,
].join('|');
const WHAT_CHANGED = RegExp(`^(?:${ASKING})(?: ${LATELY})?(?: (?:in|to) ${POLICIES})?(?: ${LATELY})?$`);
const OF_ALL = RegExp(`\\b(?:${LATELY}|recent|latest|policies|handbook)\\b`);

/** Whether a question asks what changed, with no subject. In a thread, a bare "What changed?" has the subject before. */
export function asksWhatChanged(question: string, { isFollowUp = false } = {}): boolean {
  const words = question
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[^a-z\d']+/g, ' ')
    .trim();
  return WHAT_CHANGED.test(words) && (!isFollowUp || OF_ALL.test(words));
}
