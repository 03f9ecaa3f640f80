// A topic's name is echoed best by the sentences that introduce it, but its gist is in its rules.
import { clauseOf, type Choice } from './choices.ts';
import { FIGURE } from './features.ts';

const RULE =
  /\b(?:must|shall|may|cannot|should not|need|needs|required?|entitled|eligible|prohibited|allowed|never)\b/i;
const PREAMBLE =
  /\b(?:(?:this|our) (?:\w+ ){0,3}(?:policy|document|page|section) (?:is|was|addresses|describes|explains|outlines|sets out)|purpose|we (?:believe|realize|realise|recognize|recognise|value|want|hope)|our (?:priorit|goal|aim)\w*|it.s important)\b/i;
const WORTH = { figure: 4, rule: 2.5, preamble: 0.2 };

function worthOf(choice: Choice): number {
  const { plain } = clauseOf(choice);
  if (FIGURE.test(plain)) return WORTH.figure;
  if (PREAMBLE.test(plain)) return WORTH.preamble;
  return RULE.test(plain) ? WORTH.rule : 1;
}

/** Reorders the leading document's clauses. The root evens out their shares, since many are on the topic. */
export function rulesFirst(choices: readonly Choice[]): Choice[] {
  const isOwn = ({ document }: Choice): boolean => document === choices[0]?.document;
  const scoreOf = (choice: Choice): number => Math.sqrt(choice.share) * worthOf(choice);
  return [
    ...choices.filter(isOwn).sort((a, b) => scoreOf(b) - scoreOf(a)),
    ...choices.filter((other) => !isOwn(other)),
  ];
}
