import { describe, expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../../tests/support/fake-models.ts';
import { ask } from '../ask.ts';
import { toResult } from '../result.ts';
import { answerWithSources } from '../text.ts';

const answerTo = async (question: string, policy: string, others = {}) =>
  ask(await fakeLibrary({ 'policy.md': `# Handbook\n\n${policy}`, ...others }), fakeModels, question);
const textFor = async (question: string, policy: string, others = {}) =>
  toResult(await answerTo(question, policy, others)).answer;

describe('a quote keeps its meaning', () => {
  it('stands under the lead-in that forbids it, in copies too, and is still cited first', async () => {
    const answer = await answerTo('Is the minibar for me?', 'OK:\n\n- Tips\n\nNot OK:\n\n- Fines\n- The minibar');
    expect(toResult(answer).answer).toBe('Not OK:\n- The minibar');
    expect(answerWithSources(answer)).toContain('Not OK:\n- The minibar');
    expect(toResult(answer).citations.map(({ quote }) => quote)).toEqual(['The minibar', 'Not OK:']);
  });

  it('stands under a heading that limits it or holds its figure', async () => {
    expect(await textFor('When do accounts expire?', '## Contractors only\n\nAccounts expire after 90 days.')).toBe(
      'Contractors only\nAccounts expire after 90 days.',
    );
    expect(await textFor('Who leads the review?', '## Review, 45 minutes\n\nA peer leads it.')).toContain('45 minutes');
  });

  it('brings its exception, and the sentence that it refers back to', async () => {
    const policy = 'Book early. The hotel limit is $200. However, conferences may cost more. Keep receipts.';
    expect(await textFor('What is the hotel limit?', policy)).toBe(
      'The hotel limit is $200. However, conferences may cost more.',
    );
    expect(await textFor('What may conferences cost?', policy)).toContain('The hotel limit is $200. However');
  });

  it('brings the sentence that its middle points back to, and an aside that follows it', async () => {
    expect(
      await textFor('Are books exempt?', 'Ask before paying. Books are exempt from this step. Keep receipts.'),
    ).toBe('Ask before paying. Books are exempt from this step.');
    expect(await textFor('Are books covered?', 'Ask before paying. Books are covered by this policy.')).not.toContain(
      'Ask',
    );
    expect(
      await textFor('What is the schedule?', 'The schedule is four days. (Busy months have five.) Keep receipts.'),
    ).toBe('The schedule is four days. (Busy months have five.)');
  });

  it('brings a condition on its figure', async () => {
    const policy = 'You may carry over five days. Carried days expire in March. Sick days are separate.';
    expect(await textFor('May I carry over five?', policy)).toBe(
      'You may carry over five days. Carried days expire in March.',
    );
  });

  it('shows a row under its header, each as a citation of its own', async () => {
    const result = toResult(
      await answerTo('What is the limit in Oslo?', '| City | Limit |\n|---|---|\n| Rome | $190 |\n| Oslo | $240 |'),
    );
    expect(result.answer).toBe('| City | Limit |\n| Oslo | $240 |');
    expect(result.citations.map(({ quote }) => quote)).toEqual(['| Oslo | $240 |', '| City | Limit |']);
  });

  it('never cuts a list short', async () => {
    const items = Array.from({ length: 40 }, (_, at) => `- Form number ${at} with its signed cover sheet`);
    expect(await textFor('Which documents are needed?', `Documents needed:\n\n${items.join('\n')}`)).toContain(
      items.join('\n'),
    );
  });
});

describe('a quote brings what it leaves to another line', () => {
  it("keeps a parent item's figure with its sub-item", async () => {
    const policy = '- Access is reviewed bi-annually.\n  - Managers recertify each account.\n- Badges are worn.';
    expect(await textFor('Do managers recertify an account?', policy)).toContain('bi-annually');
  });

  it('brings a footnote from another section, and the note under a table', async () => {
    const footnote = '## Desks\n\nThe desk grant is $350.[^1]\n\n## Other\n\nBe kind.\n\n[^1]: Repayable on leaving.';
    expect(await textFor('What is the desk grant?', footnote)).toContain('Repayable on leaving');
    const table = '| Benefit | Amount |\n|---|---|\n| Gym | $480† |\n| Lenses | $60 |\n\n† Halved for part-timers.';
    expect(await textFor('What is the gym amount?', table)).toContain('Halved for part-timers');
    expect(await textFor('What is the lenses amount?', table)).not.toContain('Halved');
  });

  it('brings the section or the defined term that holds its figure', async () => {
    const policy = [
      '## 1. Terms\n\n"Higher Rate" means $31 an hour. "Staff" means everyone.',
      '## 2. Pay\n\nStaff on Sundays earn the Higher Rate.\n\nStandby earns the sum in section 3.1.',
      '## 3. Sums\n\n### 3.1 Band A\n\nIt is $45.\n\n### 3.10 Band J\n\nIt is $99.',
    ].join('\n\n');
    expect(await textFor('What do Sundays earn?', policy)).toBe(
      'Staff on Sundays earn the Higher Rate.\n\n"Higher Rate" means $31 an hour.',
    );
    expect(await textFor('What does standby earn?', policy)).toBe(
      'Standby earns the sum in section 3.1.\n\nIt is $45.',
    );
  });

  it("gives an FAQ's reply, under its question", async () => {
    const result = toResult(
      await answerTo('Is there a shower?', 'Is there a shower?\n\nSadly not.\n\nIs lunch free?\n\nYes.'),
    );
    expect(result.answer).toBe('Is there a shower?\nSadly not.');
    expect(result.citations[0].quote).toBe('Sadly not.');
  });

  it.each(['Sabbatical length: TBD', '## Sabbatical length', '[Sabbatical length](elsewhere.md)'])(
    'takes "%s" for no answer',
    async (policy) =>
      expect((await answerTo('What is the sabbatical length?', `Be kind.\n\n${policy}`)).status).toBe('refused'),
  );
});

describe('a table', () => {
  const TABLE = '| City | Hotel limit |\n|---|---|\n| Rome | $190 |\n| New York | $340 |\n| Any other city | $150 |';
  const leaderFor = async (question: string, table = TABLE) => {
    const answer = await answerTo(question, table);
    const result = toResult(answer);
    return [...result.citations, ...result.closest][0].quote;
  };

  it('gives its catch-all row for a case that it does not list', async () => {
    expect(await leaderFor('What is the city hotel limit in Lyon?')).toBe('| Any other city | $150 |');
    expect(await leaderFor('What is the hotel limit in Rome?')).toBe('| Rome | $190 |');
  });

  it('is shown whole, with no row marked, when the question picks none', async () => {
    const table = '| Service | Days off |\n|---|---|\n| Under 2 years | 20 |\n| 2 to 5 years | 23 |';
    const [{ excerpts }] = (await answerTo('How many days off do I get?', table)).parts;
    expect(excerpts).toMatchObject([{ isUnmarked: true, lines: { length: 3 } }]);
    expect(await leaderFor('days off for service of 36 months', table)).toBe('| 2 to 5 years | 23 |');
  });
});

describe('choosing clauses', () => {
  const MEALS =
    '## Meals\n\n### Domestic\n\nThe meal allowance is $70 per day.\n\n### International\n\nThe meal allowance is $95 per day.';

  it('groups by case when the question leaves it open, and drops the other case when it does not', async () => {
    const { parts } = await answerTo('What is the meal allowance?', MEALS);
    expect(parts[0].excerpts.map(({ label }) => label).sort()).toEqual(['Domestic', 'International']);
    expect(await textFor('What is the international meal allowance?', MEALS)).not.toContain('$70');
  });

  it("quotes the rule and not a worked example's numbers", async () => {
    const policy = 'For example, mileage paid for 150 miles is $102.\n\nMileage is paid at $0.68 per mile.';
    expect(toResult(await answerTo('How is mileage paid?', policy)).citations[0].quote).toContain('$0.68');
  });

  it('prefers the rule to a bare link to it', async () => {
    const links = { 'a-index.md': '# Index\n\n- [Sabbatical length](policy.md)' };
    const result = toResult(await answerTo('What length is a sabbatical?', 'Sabbatical length is 8 weeks.', links));
    expect(result.citations[0].file).toBe('policy.md');
  });

  it('opens a gist with a rule, not with why there is one', async () => {
    const policy = '## Sabbatical\n\nWe believe that a sabbatical matters. A sabbatical lasts 8 weeks.';
    expect(toResult(await answerTo('Tell me about the sabbatical', policy)).citations[0].quote).toContain('8 weeks');
  });

  it('lists the headings when they are the list', async () => {
    const values = { 'values.md': '# Our Values\n\n## Candour\n\nSay it.\n\n## Thrift\n\nSpend it well.' };
    expect(await textFor('List our values', 'Be kind.', values)).toBe('- Candour\n- Thrift');
  });
});
