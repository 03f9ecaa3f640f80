// What a sentence's wording says of its kind.
import { quantitiesIn } from './quantities.ts';

const FREQUENCY = /\b(?:(?:bi-?|semi-?)?(?:annual|week|month)ly|daily|quarterly|yearly|twice)\b/i;
const RULE =
  /\b(?:must|shall|may|cannot|should not|need|needs|required?|entitled|eligible|prohibited|allowed|never)\b/i;
const PREAMBLE =
  /\b(?:(?:this|our) (?:\w+ ){0,3}(?:policy|document|page|section) (?:is|was|addresses|describes|explains|outlines|sets out)|purpose|we (?:believe|realize|realise|recognize|recognise|value|want|hope)|our (?:priorit|goal|aim)\w*|it.s important)\b/i;
const EXAMPLE = /^\W*(?:for (?:example|instance)|(?:an? |worked )?example\b|e\.g\.|to illustrate|suppose|say you)/i;
const POINTER =
  /^\W*(?:(?:please )?(?:see|refer to|read more|check out|learn more)|for (?:more|further) (?:info|detail)|more (?:info|detail))|\b(?:can be found|is (?:described|explained|set out)) (?:here|in|on|at)\b/i;
const PLACEHOLDER = /(?:^|: )\W*(?:tb[acd]|to-?do|coming soon|to be (?:determined|decided|confirmed|written))\W*$/i;
const ASKS_FOR_A_FIGURE =
  /\bhow (?:much|many|long|often|soon|far)\b|\b(?:limit|max|maximum|minimum|cap|rate|amount|deadline|allowance|budget)\b/i;
const ASKS_YES_OR_NO =
  /(?:^|[.,;!?] |\bso )(?:am|is|are|was|were|do|does|did|can|could|may|must|should|shall|will|would|has|have) [^.!?]*\??$/i;
const SHORT_NAME = /^(?:\S+ ){0,3}\S*[^\s.!]$/;
const COMMAND = /\b(?:no|not|don.t|always|only|is|are)\b/i;
const CATCH_ALL = /^\W*(?:(?:any|all|every) )?(?:others?|(?:any|every|some)?where else|elsewhere|(?:the )?rest of)\b/i;

/** An amount, a length of time, a count or a frequency. */
export const holdsFigure = (text: string): boolean =>
  FREQUENCY.test(text) || quantitiesIn(text).some(({ unit, counted }) => unit || counted);

export const statesRule = (text: string): boolean => RULE.test(text);
/** "Sabbaticals" names a topic, where "No smoking" is a rule in itself. */
export const onlyNamesTopic = (heading: string): boolean =>
  SHORT_NAME.test(heading) && !COMMAND.test(heading) && !holdsFigure(heading) && !statesRule(heading);
export const isPreamble = (text: string): boolean => PREAMBLE.test(text);
export const opensExample = (text: string): boolean => EXAMPLE.test(text);
export const pointsElsewhere = (text: string): boolean => POINTER.test(text);
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);
export const isQuestion = (text: string): boolean => /\?["'”’)]*$/.test(text);
export const asksForFigure = (question: string): boolean => ASKS_FOR_A_FIGURE.test(question);
export const asksYesOrNo = (question: string): boolean => ASKS_YES_OR_NO.test(question.trim());
/** "Any other city", "Elsewhere". */
export const isCatchAll = (label: string): boolean => CATCH_ALL.test(label);
