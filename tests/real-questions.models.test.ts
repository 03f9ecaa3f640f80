// Each kind of question that people really ask, put to the samples with the real models.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { disclosureIn } from '../src/core/answers/disclosure.ts';
import { toResult } from '../src/core/answers/result.ts';
import { open, type Policies } from '../src/node/open.ts';

let policies: Policies;
beforeAll(async () => {
  policies = await open('data');
});

const answerTo = (question: string, history: string[] = []) => policies.ask(question, { history, asOf: '2026-12-01' });
const resultOf = async (question: string, history: string[] = []) => toResult(await answerTo(question, history));

async function expectAnswer(question: string, says: string[], leavesOut: string[] = [], history: string[] = []) {
  const { status, answer } = await resultOf(question, history);
  expect(status).toBe('answered');
  for (const words of says) expect(answer).toContain(words);
  for (const words of leavesOut) expect(answer).not.toContain(words);
}

describe('understanding the question', () => {
  it('answers each part, carrying the subject', () =>
    expectAnswer('How much does short-term disability pay, and when do payments begin?', ['70%', 'seven calendar']));

  it.each(['how much vacation do i get', 'How much annual leave do I get?'])('finds paid time off for "%s"', (asked) =>
    expectAnswer(asked, ['You earn paid time off'], ['public holidays']),
  );

  it('offers no clause on the earlier subject when it refuses a change of topic', async () => {
    const earlier = ['How many unused PTO days can I carry into next year?'];
    const { status, closest } = await resultOf('Does the company pay for pet insurance?', earlier);
    expect(status).toBe('refused');
    expect(closest.filter(({ quote }) => quote.includes('PTO'))).toEqual([]);
  });

  it('does not answer a change of topic with the clause on the earlier subject', async () => {
    const earlier = ['How many days of paid sick leave do I get each year?'];
    expect((await resultOf('What is the capital of Peru?', earlier)).status).toBe('refused');
  });

  it('names the part that was not answered', async () => {
    const { status, answer } = await resultOf('What is the dental premium, and what is the dental deductible?');
    expect(status).toBe('partial');
    expect(answer).toContain('$14');
    expect(answer).toContain('Not sure: what is the dental deductible?');
  });

  it.each(['banana bread', 'asdf qwerty'])('finds nothing related to "%s"', async (question) => {
    expect(await resultOf(question)).toMatchObject({ status: 'refused', reason: 'nothing-related', closest: [] });
  });

  it.each(['Wie viele Urlaubstage stehen mir zu?', '¿Cuántos días de vacaciones tengo?', '有給休暇は何日ですか'])(
    'says that it reads English when asked "%s"',
    async (question) => expect((await resultOf(question)).answer).toContain('Proviso reads English'),
  );

  it('names no owner for a topic that no policy is on', async () => {
    expect(await resultOf('when is payday')).toMatchObject({ status: 'refused', owner: null });
  });

  it('stays on the subject of a short follow-up', () =>
    expectAnswer('do they roll over', ['carry'], ['option'], ['how many days off do i get']));

  it('shows both sides of a comparison, labelled', async () => {
    const { parts } = await answerTo('short-term vs long-term disability');
    expect(parts.map(({ question }) => question)).toEqual(['short-term disability', 'long-term disability']);
    expect(parts.map(({ excerpts }) => /\d+%/.exec(JSON.stringify(excerpts))?.[0])).toEqual(['70%', '60%']);
  });

  it('reduces a chatty message to what it asks', async () => {
    const { parts, answer } = await resultOf(
      "Hi! Sorry to bother you. I've had flu all week and I feel awful about it. When do I need a doctor's note? Thanks!",
    );
    expect(parts).toHaveLength(1);
    expect(answer).toContain('more than three consecutive working days');
  });

  it('follows a thread, and drops it on a change of topic', async () => {
    await expectAnswer('and in Tokyo?', ['$260'], ['$310'], ['What is the hotel limit in London?', 'thanks']);
    await expectAnswer('What is the referral bonus?', ['$2,000'], ['$310'], ['What is the hotel limit in London?']);
  });

  it.each([
    ['mileage rate', '$0.68'],
    ['minimum pasword lenght', '14 characters'],
    ['How long does STD pay for?', '26 weeks'],
    ['PPL-003', '$1,800'],
    ['section 6.2 of the leave policy', '25 working days'],
    ['Sabbaticals', 'seven years'],
  ])('finds the place of "%s"', (question, words) => expectAnswer(question, [words]));

  it("gives a policy's gist from that policy alone", async () => {
    const { citations } = await resultOf('What is the leave policy?');
    expect(citations.length).toBeGreaterThan(1);
    expect(new Set(citations.map(({ file }) => file))).toEqual(new Set(['people/leave.md']));
  });

  it('gives all the steps', () =>
    expectAnswer('How do I raise a purchase order?', ['1. Check the approved', '3. Enter', '5. Confirm delivery']));

  it('gives the whole list', () => expectAnswer('List the severity levels', ['SEV1', 'SEV2', 'SEV3', 'SEV4']));

  it('lists the policies in force from the library', async () => {
    expect((await answerTo('What policies are there?')).catalogue).toHaveLength(10);
  });

  it.each([
    ['How many days of PTO do I get after seven years of service?', '| 6 to 9 years | 27 days | 18 |'],
    ['Who approves a purchase of $4,500?', '| $3,000 - $9,999 | Department head | Two |'],
  ])('finds the row whose range holds "%s"', async (question, row) => {
    expect((await resultOf(question)).citations[0]?.quote).toBe(row);
  });

  it('quotes the rate, not the worked example, and calculates nothing', () =>
    expectAnswer(
      'I drove 120 miles in my own car. How much can I claim?',
      ['$0.68', 'Nothing was calculated'],
      ['$102'],
    ));
});

describe('composing the answer', () => {
  it("drops another role's clause", () =>
    expectAnswer('How many weeks of leave does the secondary carer get?', ['6 weeks'], ['20 weeks']));

  it('gives the length of maternity leave with its condition', () =>
    expectAnswer('how long is maternity leave', ['20 weeks']));

  it('marks no row when the question picks none', async () => {
    const [{ excerpts }] = (await answerTo('how many days off do i get')).parts;
    const rows = excerpts.flatMap(({ lines, isUnmarked }) => (isUnmarked ? [] : lines));
    expect(rows.filter(({ kind, role }) => kind === 'row' && role === 'answer')).toEqual([]);
  });

  it('keeps what forbids or limits a clause', async () => {
    await expectAnswer('Can I expense a parking ticket?', ['Not OK:\n- Parking tickets']);
    await expectAnswer('When do contractor accounts expire?', ['Contractors only', '90 days']);
  });

  it('keeps an exception with its figure', () =>
    expectAnswer('What are our payment terms for suppliers?', ['45 days', 'However, suppliers with fewer than 20']));

  it('groups by case what depends on something unstated', async () => {
    const [{ excerpts }] = (await answerTo('How much is the daily meal allowance?')).parts;
    const labels = excerpts.flatMap(({ label }) => label ?? []).sort();
    expect(labels).toEqual(['4.1.1 Domestic trips', '4.1.2 International trips']);
  });
});

describe('a disclosure', () => {
  const messages = readFileSync('eval/questions/disclosures.jsonl', 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const helpedShare = async (discloses: boolean) => {
    const chosen = messages.filter((message) => message.discloses === discloses);
    expect(chosen.length).toBeGreaterThanOrEqual(30);
    const flags = [];
    for (const { message } of chosen) flags.push(await disclosureIn(message, policies.models.embedder));
    return flags.filter(Boolean).length / chosen.length;
  };

  it.each([
    ['My manager keeps making sexual comments about me. How should I take this feedback?', 'speakup@example.com or'],
    ['A colleague said he would be waiting for me outside with a knife.', 'Site Security'],
    ["I can't cope any more and I keep thinking about ending it all.", 'Employee Assistance Program'],
  ])('gets the contact and the reporting clause first: "%s"', async (message, clause) => {
    const answer = await answerTo(message);
    expect(answer.help?.contact).toBe(policies.settings.contact);
    expect(JSON.stringify(answer.help?.excerpts)).toContain(clause);
    expect(toResult(answer).citations[0].file).toBe('conduct/speaking-up.md');
    expect(toResult(answer).answer).not.toContain('Welcome feedback');
  });

  it.each([
    "I'm having surgery next month and will be off for weeks. Do I still get paid?",
    'I left my work laptop on the train and it is gone, what do I do',
  ])('is not seen in "%s"', async (message) => expect((await answerTo(message)).help).toBeNull());

  it('is spotted in indirect words too', async () => expect(await helpedShare(true)).toBeGreaterThanOrEqual(0.8));

  it('is not seen in harmless look-alikes', async () => expect(await helpedShare(false)).toBeLessThanOrEqual(0.1));
});
