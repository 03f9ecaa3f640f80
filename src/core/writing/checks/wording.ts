// Brings a sentence and a passage to one plain form, so that the checks compare meaning more than spelling.
import { isSigned, quantitiesAndLabelsIn } from '../../english/quantities.ts';
import { unitNamed } from '../../english/units.ts';

/** May is renamed, to tell it from the verb. */
export const MONTHS =
  'january february march april maymonth june july august september october november december'.split(' ');

/** From the fourth: the first three are more often words of order than of number. */
const ORDINALS =
  'fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );

type Rule = [RegExp, string | ((match: string, ...groups: string[]) => string)];

const CONTRACTIONS: Rule[] = [
  [/[’‘]/g, "'"],
  [/\b(ca|wo|do|does|did|is|are|was|were|has|have|should|must|need)nt\b/g, "$1n't"],
  [/\bcan't|\bcannot\b/g, 'can not'],
  [/\bwon't/g, 'will not'],
  [/n't\b/g, ' not'],
  [/'ll\b/g, ' will'],
  [/'(?:s|re|ve|d|m)\b/g, ''],
];

/** Writes each number in plain digits, with the name of its sign after it: "$1.5k" is "1500 dollar". */
function inDigits(text: string): string {
  return quantitiesAndLabelsIn(text).reduceRight((plain, { start, numberEnd, end, value, unit }) => {
    const isPlain = Number.isNaN(value) || (!unit && /^[\d.]+$/.test(text.slice(start, numberEnd)));
    const name = end === numberEnd && isSigned({ unit }) ? ` ${unit}` : '';
    return isPlain ? plain : `${plain.slice(0, start)}${value}${name}${plain.slice(numberEnd)}`;
  }, text);
}

const NUMBERS: Rule[] = [
  [/\b(\d{4})-(\d\d)-(\d\d)\b/g, (_, year, month, day) => `${Number(day)} ${MONTHS[Number(month) - 1]} ${year}`],
  [
    /\b(jan|feb|apr|aug|sep|oct|nov|dec)t?\b\.?/g,
    (_, start = '') => MONTHS.find((month) => month.startsWith(start)) ?? start,
  ],
  [/\bmay(?= \d)/g, 'maymonth'],
  [/\bno[ -]one\b/g, 'nobody'],
  [/\bone[ -](?:time|off)\b/g, 'once'],
  [new RegExp(`\\b(${ORDINALS.join('|')})\\b`, 'g'), (word) => String(ORDINALS.indexOf(word) + 4)],
  [/\btwice\b/g, '2 times'],
  [/\b(\d\d?):(\d\d)\b/g, '$1.$2'],
  [/.+/gs, inDigits],
  [/(\d)(?:st|nd|rd|th)\b/g, '$1'],
  [/(\d) ?([ap])\.?m\b\.?/g, '$1 $2m'],
  [/[\p{Sc}%]|\b(?:usd|eur|gbp|jpy|inr|chf)\b/gu, (sign) => ` ${unitNamed(sign)}`],
  [/(\d) ?[-–—] ?(?=\d)/g, '$1 to '],
  [/(\d (hour|day|week|month|year)s?\b[^.;\d]{0,20} or \d+)(?= (?:if|for|when|where)\b)/g, '$1 $2s'],
  [/(\d)\+/g, '$1 or more'],
  [/(?<=\w)\/(?=(?:hour|day|night|week|month|year|mile|km|person)\b)/g, ' per '],
];

/** Set phrases, above all those whose "no" or "not" denies nothing. */
const PHRASES: Rule[] = [
  [/\b(?:the|this) (?:\w+ ){0,3}(?:policy|passage|handbook) (?:also )?(?:states|says|specifies)(?: that)? /g, ''],
  [/\b(?:no|not) (?:more|longer|greater|higher) than\b|\bnot to exceed\b|\bas many as\b|\bup to\b|≤/g, 'at most'],
  [/\b(?:no|not) (?:less|fewer|shorter) than\b|≥/g, 'at least'],
  [/\b(?:no|not) later than\b/g, 'by'],
  [/,? but not limited to\b|\bnot only\b| or not\b|\bwithout limitation\b|\bdo not hesitate to\b/g, ''],
  [/\bno matter\b/g, 'regardless'],
  [/\b(?:at no (?:cost|charge)|free of charge)\b/g, 'free'],
  [/\bwith no\b/g, 'without'],
  [/\b(?:prior to|ahead of|in advance(?: of)?|beforehand)\b/g, 'before'],
  [/\b(?:as|so) long as\b|\bprovided that\b|\bin case\b|\bin the event(?: that| of)?\b/g, 'if'],
  [/\b(?:in order to)\b/g, 'to'],
  [/\bas well as\b/g, 'and'],
  [/\b(?:in addition|on top)\b/g, 'additional'],
  [/\b(?:in place of|in lieu of|rather than)\b/g, 'instead of'],
  [/\b(?:have|has|having) to\b|\bshall\b/g, 'must'],
  [/\b(?:is|are) free to\b/g, 'may'],
  [/\bsign(?:s|ed)?[ -]off\b/g, 'approval'],
  [/\bturned down\b/g, 'rejected'],
  [/\blet (?=(?:\w+ ){1,4}know)/g, 'tell '],
  [/\bin writing\b/g, 'written'],
  [/\b(?:annually|yearly)\b/g, 'per year'],
  [/\b(week|month|quarter|hour|night)ly\b/g, 'per $1'],
  [/\bdaily\b/g, 'per day'],
  [/\bnot optional\b/g, 'required'],
  [/\b(?:optional|unnecessary)\b/g, 'not required'],
  [/\b(?:other than|apart from|with the exception of)\b/g, 'except'],
  [/\bnot (?:exceeding|exceed)\b(?= \d)/g, 'at most'],
  [/\b(part|full)[ -]time\b/g, '$1time'],
  [/\bat all times\b/g, 'always'],
  [/\bfully\b/g, 'in full'],
  [/^(?:in (?:short|summary|general|brief)|basically|overall|typically|generally|additionally|specifically),? /, ''],
  [/\bineligible\b/g, 'not eligible'],
  [/\bnon-?(?=refund|reimburs|transfer)/g, 'not '],
  [/\bid\b/g, 'identification'],
  [/\b(a|the|your|new|valid|work|parking) permit\b/g, '$1 licence'],
  [/\bnon-/g, 'non'],
  [/\b(?:right|straight) away\b|\bat once\b/g, 'immediately'],
  [/\b(?:switch|turn)(?:s|es|ed)? (on|off)\b/g, (_, state) => (state === 'on' ? 'enable' : 'disable')],
];

export function plainWording(text: string): string {
  return [...CONTRACTIONS, ...NUMBERS, ...PHRASES]
    .reduce(
      (plain, [pattern, replacement]) => plain.replace(pattern, replacement as string),
      text
        .normalize('NFKC')
        .replace(/(?<=\S )May\b/g, 'maymonth')
        .toLowerCase(),
    )
    .replace(/\s+/g, ' ');
}
