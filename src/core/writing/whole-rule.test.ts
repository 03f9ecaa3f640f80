// What is shown of a model's quotation.
import { expect, test } from 'vitest';
import { excerptOf, withNeeds } from '../answers/quote/excerpt.ts';
import { blankAnswer, type Excerpt } from '../answers/types.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { briefOf } from './prompt.ts';
import { screen } from './screen.ts';
import { claimsOf } from './sentences.ts';
import { blindEmbedder, excerptFrom } from './test-evidence.ts';

/** Only the lines at these places bear on the question. The others surround them. */
function quoting(policy: string, ...places: number[]): Excerpt {
  const excerpt = excerptFrom(policy);
  const roleAt = (at: number) => (at === places[0] ? 'answer' : places.includes(at) ? 'support' : 'context');
  return { ...excerpt, lines: excerpt.lines.map((line, at) => ({ ...line, role: roleAt(at) })) };
}

async function shown(policy: string | Excerpt | Excerpt[], reply: string, question = 'What are the rules?') {
  const excerpts = [typeof policy === 'string' ? excerptFrom(policy) : policy].flat();
  const brief = briefOf({ ...blankAnswer(question, 'answered'), parts: [{ question, confidence: 1, excerpts }] });
  async function* replies() {
    yield { text: reply };
  }
  const sentences = [];
  for await (const { text, flaw } of screen(claimsOf(replies()), brief, blindEmbedder)) sentences.push(flaw ?? text);
  return sentences.join(' ');
}

test.each([
  ['You may drink in the office occasionally.', 'You may drink in the office'],
  ['Approved work must not exceed 20 hours.', 'Work must not exceed 20 hours'],
  ['Staff who are over 21 may hire a car.', 'Staff may hire a car'],
  ['Staff can work abroad with written approval.', 'You can work abroad'],
  ['Do not smoke near the doors.', 'smoke near the doors'],
  ['You may borrow 4 books. This does not apply to interns.', 'You may borrow 4 books'],
  ['We work four days a week. (Busy months have five.)', 'We work four days a week'],
  ['Ask before paying. Books are exempt from this step.', 'Books are exempt from this step'],
  ['We offer a dental plan. You have to opt in.', 'We offer a dental plan'],
  ['Leave is paid at the rates below. You must book it.', 'Leave is paid'],
])('a quotation from "%s" is shown as all of it', async (policy, quotation) => {
  expect(await shown(policy, `"${quotation}." [1]`)).toBe(`Under Staff Rules: ${policy}`);
});

test.each([
  [
    'If you move, you must:\n\n- tell Payroll\n- return your pass',
    'you must tell Payroll',
    ': If you move, you must: tell Payroll; return your pass',
  ],
  ['## Not reimbursed\n\n- Wine with meals', 'Wine with meals', ': Not reimbursed: Wine with meals'],
  [
    '## Germany\n\n### Benefits\n\n#### Leave\n\nIt lasts 29 days.',
    'It lasts 29 days',
    ' > Germany > Leave: It lasts 29 days.',
  ],
  [
    'Leave lasts 25 days.[1]\n\n[1] Interns get 20.',
    'Leave lasts 25 days',
    ': Leave lasts 25 days.(1) (1) Interns get 20.',
  ],
])('a quotation from %j brings its headings, list and notes', async (policy, quotation, rest) => {
  expect(await shown(policy, `"${quotation}." [1]`)).toBe(`Under Staff Rules${rest}`);
});

test('a condition in another paragraph comes along only if it bears on the question', async () => {
  const [policy, reply] = ['Leave lasts 16 weeks.\n\nIt may vary by country.', '"Leave lasts 16 weeks." [1]'];
  expect(await shown(quoting(policy, 0, 1), reply)).toContain('may vary');
  expect(await shown(quoting(policy, 0), reply)).toBe('Under Staff Rules: Leave lasts 16 weeks.');
});

test('a footnote comes along from the section where it is quoted', async () => {
  const document = parseMarkdown(
    'rules.md',
    '# Rules\n\n## Leave\n\nLeave lasts 25 days.[1]\n\n## Notes\n\n[1] Interns get 20.\n',
  );
  const excerpts = [excerptOf(document, [0], 0), excerptOf(document, [1])].map((one) => withNeeds(one, document));
  expect(await shown(excerpts, '"Leave lasts 25 days." [1]')).toBe(
    'Under Rules > Leave: Leave lasts 25 days.(1) (1) Interns get 20.',
  );
});

test('some items of a list do not pass for all of it', async () => {
  const quote = quoting('You must:\n\n- sign the form\n- return your pass\n- wipe your phone', 1);
  expect(await shown(quote, '"sign the form" [1]')).toBe(
    'Under Staff Rules: You must: sign the form (part of a longer list).',
  );
});

test('the headings are named once, and a rule that is quoted twice is shown once', async () => {
  const reply = '"Leave lasts 29 days." [1] "Leave expires in March." [1] "Leave lasts 29 days." [1]';
  const policy = 'Leave lasts 29 days. Leave expires in March.';
  expect(await shown(policy, reply)).toBe(`Under Staff Rules: ${policy}`);
});

test('a misquotation that changes the rule is withheld, and not mended', async () => {
  expect(await shown('Wine is not reimbursed.', '"Wine is reimbursed." [1]')).toBe('reversed');
});

test.each([
  ['Policy owner: Finance', 'Policy owner: Finance'],
  ['We use two licences.\n\nAsk first.\n\nHowever, these are only defaults.', 'However, these are only defaults'],
  ['| City | Limit |\n|---|---|\n| Oslo | €200 |', 'City: Oslo; Limit: €200'],
  [`You may claim:\n\n${'- a fare to any of the offices\n'.repeat(30)}`, 'You may claim'],
])('what does not stand as a sentence or two is left to the quote (%#)', async (policy, quotation) => {
  const quote = excerptFrom(policy);
  const lines = quote.lines.filter(({ plain }) => plain !== 'Ask first.');
  expect(await shown({ ...quote, lines }, `"${quotation}." [1]`)).toBe('fragment');
});

test.each([
  ['Vaultline is the only approved password manager.', 'Do I have to use a password manager?'],
  ['All incidents will be documented.', 'Do you have a documented incident plan?'],
])('"%s" gives no yes to "%s"', async (policy, question) => {
  expect(await shown(policy, `Yes. "${policy}" [1]`, question)).toBe(`Under Staff Rules: ${policy}`);
});

test('a yes is shown only if the rule gives it', async () => {
  expect(await shown('Tea is reimbursed.', 'Yes. "Tea is reimbursed." [1]', 'Is tea reimbursed?')).toBe(
    'Yes. Under Staff Rules: Tea is reimbursed.',
  );
  expect(await shown('Wine is not reimbursed.', 'Yes. "Wine is not reimbursed." [1]', 'Is wine reimbursed?')).toBe(
    'Under Staff Rules: Wine is not reimbursed.',
  );
});
