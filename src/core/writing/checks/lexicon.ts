// What the checks know of English. Words are matched by their stems.
import { termsOf } from '../../english/words.ts';

/** Words that carry a sentence along, or that another check looks after, and so claim nothing by themselves. */
const GLUE = `yes no not never nor neither none nobody nothing without only also too then thus therefore however although though while
  because since unless until except whether either both each every per all other another such same own well still even yet
  already now currently usually normally simply actually fine okay ok right sorry unfortunately
  must may might need require mandatory allow permit able entitle eligible qualify prohibit forbid forbidden ban
  expect suppose encourage recommend choose want wish like accept acceptable subject
  policy rule passage section handbook document state say said says according mention note mean means apply applicable case
  company organisation organization employer employee staff worker people person anyone everyone someone anybody everybody
  yourself themselves itself ones thing things way kind type amount number rate total period time level part set point
  give given gave receive take taken took make made go goes going went gone come use provide offer obtain put keep kept
  getting gets having become happen count consider treat regard follow involve available cost spend spent last least most
  more less over under above below within up out off down during between through via across around back again long
  maximum minimum limit cap exceed answer question situation reason purpose example instead actual specific certain
  someone something else explain describe show run reach arrive let know sure ensure able here hand place various
  relevant appropriate respective particular overall entire money ask once
  before after start begin end basis try turn call help look remain stay based due later first second
  longer shorter higher lower greater fewer earlier
  along beyond plan scheme toward towards hold held work worth single bring brought face`;

/** Each line is one meaning. */
const SYNONYMS = `approve approval authorise authorize authorisation authorization permission consent agree agreement clearance
  tell notify notice inform report alert contact notification disclose declare told
  ask request apply application
  submit send sent file lodge hand forward
  pay paid payment reimburse reimbursement refund repay repaid cover claim expense compensate fund bear
  salary wage paycheck
  allowance stipend budget
  buy bought purchase
  book reserve reservation
  start begin began commence beginning
  end finish expire lapse expiry
  earn accrue accumulate accrual build
  carry roll rollover carryover
  vacation holiday pto
  sick ill illness sickness unwell
  absent absence away
  die died death dies
  child children kid
  family relative
  partner spouse
  manager supervisor boss
  colleague coworker teammate
  customer client
  supplier vendor
  abroad overseas international foreign
  trip travel journey
  flight fly flying
  car vehicle drive driving
  meal food dinner lunch
  laptop computer
  lose lost missing
  immediately promptly straight forthwith
  dismiss dismissal terminate termination fire
  resign quit leave left
  retain retention store hold held
  delete erase destroy remove wipe
  disable revoke deactivate
  review check inspect assess
  complete fill finish
  extra additional further plus
  before ahead advance earlier prior
  after afterwards later following past
  year annual
  choose chosen pick select choice decide
  job role position post
  work worked service employment tenure
  split divide
  reply respond response
  reject refuse deny decline
  gift present
  consecutive row continuous
  written write
  think believe suspect
  regular regularly schedule routine routinely periodic periodically
  hurt injure injury
  care look
  publish publication
  fix remedy correct repair resolve
  pass elapse
  lead result trigger cause
  include contain comprise consist
  retaliation reprisal
  maternity paternity parental
  guest visitor
  hear heard
  sell sold
  wear worn
  fall fallen
  meet met
  see seen view
  speak talk discuss
  phone telephone ring
  withhold withheld
  withdraw withdrawn remove`;

/** Each line holds meanings that exclude one another; `=` joins the words of one meaning. */
const CONTRASTS = `before=ahead=advance=earlier=prior after=afterwards=later=following
  start=begin=first end=last=final=finish
  first second third last
  full=whole=entire half partial=part=partly double triple
  include=inclusive exclude=exclusive=withhold=withheld
  increase=raise=rise=higher=highest decrease=reduce=lower=lowest
  larger=bigger smaller
  longer shorter
  domestic international=abroad=overseas=foreign
  internal=inside external=outside
  public private confidential
  written=write verbal=oral=verbally=orally
  primary secondary
  senior junior
  permanent temporary
  above below
  north south east west
  english spanish french german portuguese chinese japanese
  parttime fulltime
  previous next
  voluntary compulsory
  approve=accept reject=refuse=deny=decline
  keep=retain return delete=destroy=erase
  continue stop=pause=suspend=cease=end
  enable disable
  parent child=children grandparent sibling
  phone computer=laptop
  minimum maximum
  economy premium
  hybrid remote
  morning afternoon evening
  weekday weekend
  hour day week month quarter year
  monday tuesday wednesday thursday friday saturday sunday
  january february march april maymonth june july august september october november december
  critical high medium low`;

/** Whom a policy names to decide or be told. Like names, they must stand in the passage. */
const PARTIES = `manager=supervisor=boss director head president executive board committee hr finance payroll
  compliance security facilities procurement auditor controller owner founder lawyer counsel officer doctor police union`;
/** Whom a rule is for. */
const SUBJECTS = 'contractor intern volunteer customer=client supplier=vendor colleague=coworker';

/** Words that widen a rule. A sentence may use one only if the passage has one of the same line. */
const ABSOLUTES = `always automatic automatically guarantee guaranteed
  unlimited uncapped indefinitely forever
  regardless whatever irrespective`;

/** Verbs that change what a reader would do or expect, so that one is never taken for mere rewording. */
const WEIGHTY = `approve pay reimburse refund deduct charge fine dismiss terminate suspend delete destroy reject forfeit cancel
  extend renew waive double sell share record monitor encrypt sign publish donate split resign tax audit insure convert exchange rent`;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
const meaningsOf = (line: string): string[][] =>
  line
    .trim()
    .split(/\s+/)
    .map((words) => termsOf(words));

const glue = new Set(termsOf(GLUE));
const weighty = new Set(termsOf(`${WEIGHTY} paid sold`));
const synonyms = linesOf(SYNONYMS).map(termsOf);
const absolutes = linesOf(ABSOLUTES).map(termsOf);
export const partyKinds = [PARTIES, SUBJECTS].map(meaningsOf);
export const contrasts = linesOf(CONTRASTS).map(meaningsOf);

export const isWeighty = (term: string): boolean => weighty.has(term);
export const isGlue = (term: string): boolean => glue.has(term);

/** A term, and those that can stand for it. */
export function synonymsOf(term: string): string[] {
  return [term, ...[...synonyms, ...absolutes].filter((terms) => terms.includes(term)).flat()];
}

export const isAbsolute = (term: string): boolean => absolutes.some((terms) => terms.includes(term));

/** Whether one of two words is the other with a prefix that reverses it. */
export function isNegationOf(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length > 3 && long.endsWith(short) && /^(?:un|non|in|im|il|ir|dis)$/.test(long.slice(0, -short.length));
}
