/**
 * Workplace terms that differ by country or employer and mean the same, plainest first. Near neighbours, such as
 * maternity and parental leave, do not belong here: one must never be answered with the other.
 */
const GROUPS = [
  ['vacation', 'annual leave', 'paid time off', 'pto', 'holiday entitlement', 'holiday allowance'],
  ['remote work', 'working from home', 'work from home', 'telework', 'telecommuting', 'wfh'],
  ['bereavement leave', 'compassionate leave'],
  ['jury duty', 'jury service'],
  ['medical certificate', "doctor's note", 'doctors note', 'sick note', 'fit note'],
  ['payslip', 'pay slip', 'pay stub', 'paystub'],
  ['pay rise', 'pay raise', 'salary increase'],
  ['probation', 'probationary period', 'introductory period'],
  ['outside employment', 'second job', 'side job', 'moonlighting'],
  ['rental car', 'car rental', 'hire car', 'car hire'],
  ['mobile phone', 'cell phone', 'cellphone'],
  ['multi-factor authentication', 'two-factor authentication', 'mfa', '2fa'],
];

const GROUP_OF = new Map(GROUPS.flatMap((group) => group.map((term) => [term, group] as const)));
const TERM = new RegExp(`\\b(${[...GROUP_OF.keys()].join('|')})s?\\b`, 'gi');

export function workplaceTermsIn(text: string): string[] {
  return [...text.matchAll(TERM)].map(([, term = '']) => term.toLowerCase());
}

/** Replaces each workplace term that is not among `known` with a synonym that is. */
export function inKnownTerms(text: string, known: ReadonlySet<string>): string {
  return text.replace(TERM, (typed, term: string) => {
    const own = term.toLowerCase();
    return known.has(own) ? typed : (GROUP_OF.get(own)?.find((other) => known.has(other)) ?? typed);
  });
}

/** Replaces each workplace term with the plainest of its synonyms. */
export function inPlainestTerms(text: string): string {
  return text
    .replace(TERM, (typed, term: string) => GROUP_OF.get(term.toLowerCase())?.[0] ?? typed)
    .replace(/(?<!\b(?:public|bank|national|federal|company|a) )\bholiday\b/gi, 'vacation');
}
