import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { parseSettings } from '../library/settings.ts';
import { differences } from './differences.ts';
import { Versions } from './versions.ts';

const COMMON = `Book every trip through the portal, after your manager has approved it in writing. Choose the lowest
reasonable fare with no more than one stop. The company does not pay for a partner to travel with you.`;

const version = (file, fields = {}, rule = 'Claim within 30 days.') => ({
  ...parseMarkdown(file, `# Travel Policy\n\n${COMMON}\n\n## Claims\n\n${rule}`),
  ...fields,
});
const dated = (year, rule?) => version(`${year}.md`, { effectiveDate: `${year}-01-01` }, rule);
const answering = (documents, day, corrections?) =>
  new Versions(documents, corrections).inForce(day).map(({ file }) => file);

describe('the version in force', () => {
  const history = [dated(2022), dated(2020), dated(2090)];

  it.each([
    ['2019-12-31', []],
    ['2021-12-31', ['2020.md']],
    ['2022-01-01', ['2022.md']],
    ['2090-01-01', ['2090.md']],
  ])('on %s is the newest whose date has come', (day, files) => {
    expect(answering(history, day)).toEqual(files);
  });

  it('is listed with the others, earliest first', () => {
    const [{ title, versions }] = new Versions(history).policies('2025-01-01');
    expect(title).toBe('Travel Policy');
    expect(versions.map(({ standing }) => standing)).toEqual(['superseded', 'in-force', 'future']);
  });

  it('is never a draft, even when there is no other', () => {
    const draft = { ...dated(2022), status: 'draft' };
    expect(answering([dated(2020), draft], '2025-01-01')).toEqual(['2020.md']);
    expect(answering([draft], '2025-01-01')).toEqual([]);
  });

  it.each([{ status: 'expired' }, { expiryDate: '2024-12-31' }, { possibleExpiryDates: ['2024-03-04', '2024-04-03'] }])(
    'is none once the newest has %o',
    (mark) => {
      const documents = [dated(2020), { ...dated(2022), ...mark }];
      expect(answering(documents, '2025-01-01')).toEqual([]);
      expect(answering(documents, '2021-01-01')).toEqual(['2020.md']);
    },
  );

  it('is not displaced by one that was withdrawn before its first day', () => {
    expect(answering([dated(2020), { ...dated(2022), expiryDate: '2021-12-01' }], '2025-01-01')).toEqual(['2020.md']);
  });

  it('still applies on the day that it expires', () => {
    expect(answering([{ ...dated(2020), expiryDate: '2024-12-31' }], '2024-12-31')).toEqual(['2020.md']);
  });

  it('on a past day may be one that has since been marked as expired', () => {
    expect(answering([{ ...dated(2020), status: 'expired' }, dated(2022)], '2021-06-01')).toEqual(['2020.md']);
  });

  it('is not chosen between a dated and an undated version, or two of one date', () => {
    expect(answering([dated(2020), dated(2022), version('x.md')], '2025-01-01')).toEqual(['2022.md', 'x.md']);
    expect(answering([dated(2020), { ...dated(2020), file: 'x.md' }], '2025-01-01')).toEqual(['2020.md', 'x.md']);
  });

  it.each([
    ['2025-03-03', ['2020.md']],
    ['2025-03-20', ['2020.md', 'x.md']],
    ['2025-04-03', ['x.md']],
  ])('on %s holds for both readings of 03/04/2025', (day, files) => {
    const ambiguous = version('x.md', { possibleEffectiveDates: ['2025-03-04', '2025-04-03'] });
    expect(answering([dated(2020), ambiguous], day)).toEqual(files);
  });

  it('is not the one that its title calls legacy', () => {
    const legacy = version('a.md', { title: 'LEGACY: Travel Policy' });
    expect(answering([legacy, version('b.md')], '2025-01-01')).toEqual(['b.md']);
    expect(answering([legacy], '2025-01-01')).toEqual(['a.md']);
  });

  it('exists whenever a version has begun, whatever the corrections say', () => {
    const files = ['a.md', 'b.md', 'c.md', 'd.md'];
    const documents = files.map((file) => version(file));
    const correction = fc.record({
      effectiveDate: fc.constantFrom(null, '2020-01-01', '2022-01-01'),
      supersedes: fc.subarray(files),
    });
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...files), correction), (corrections) => {
        expect(answering(documents, '2025-01-01', corrections)).not.toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

describe('corrections', () => {
  const undated = [version('a.md'), version('b.md')];
  const fromFile = (documents) => parseSettings(JSON.stringify({ documents })).documents;

  it.each([
    { 'a.md': { effectiveDate: '2020-01-01' }, 'b.md': { effectiveDate: '2022-01-01' } },
    { 'b.md': { supersedes: ['a.md'] } },
    { 'a.md': { status: 'expired' } },
  ])('in the settings file order undated versions: %o', (corrections) => {
    expect(answering(undated, '2025-01-01', fromFile(corrections))).toEqual(['b.md']);
  });

  it('clear a mark and a date that were misread', () => {
    const misread = { ...dated(2090), status: 'draft' };
    expect(answering([misread], '2025-01-01', { '2090.md': { status: null, effectiveDate: null } })).toHaveLength(1);
  });

  it.each([
    [[], /must be an object/],
    [{ 'a.md': { efectiveDate: '2020-01-01' } }, /"efectiveDate". Did you mean "effectiveDate"/],
    [{ 'a.md': { effectiveDate: '03/04/2025' } }, /"effectiveDate" of "a.md" .* must be a date written YYYY-MM-DD/],
    [{ 'a.md': { expiryDate: '2025-02-30' } }, /"expiryDate" of "a.md"/],
    [{ 'a.md': { supersedes: 'b.md' } }, /must be a list/],
  ])('are refused when they are %j', (corrections, message) => {
    expect(() => fromFile(corrections)).toThrow(message);
  });

  it('are warned of when they name no document', () => {
    const { warnings } = new Versions(undated, { 'b.md': { supersedes: ['A.md'] } });
    expect(warnings).toEqual([expect.stringContaining('A.md')]);
  });
});

describe('what other versions say of a cited clause', () => {
  function said(cited, others, words = 'Claim') {
    const clause = cited.clauses.findIndex(({ plain }) => plain.includes(words));
    return differences(cited, clause, new Versions([cited, ...others]).others(cited.file, '2025-01-01')).map(
      ({ relation, document, clause }) => `${relation}: ${document.clauses[clause]?.plain ?? 'nothing'}`,
    );
  }
  const against = (ours, theirs, words?) => said(version('a.md', {}, ours), [version('b.md', {}, theirs)], words);

  it('is a coming change, but never a superseded rule', () => {
    const others = [dated(2020, 'Claim within 60 days.'), dated(2090, 'Claim within 14 days.')];
    expect(said(dated(2022), others)).toEqual(['future: Claim within 14 days.']);
    expect(said(dated(2022), others, 'lowest')).toEqual([]);
  });

  it('is each other wording once', () => {
    const others = ['b.md', 'c.md'].map((file) => version(file, {}, 'Claim within 60 days.'));
    expect(said(version('a.md'), others)).toEqual(['unordered: Claim within 60 days.']);
  });

  it('is nothing when only the spelling of a figure differs', () => {
    expect(against('Claim within 30 days.', 'Claim within **thirty (30)** days')).toEqual([]);
  });

  it('is that a version lacks it', () => {
    expect(against('Claim within 30 days.', 'Keep your receipts.')).toEqual(['unordered: nothing']);
  });

  it('follows a figure in its lead-in, and a lead-in that turns it round', () => {
    expect(against('Over $25 you need:\n\n- A receipt', 'Over $40 you need:\n\n- A receipt', 'receipt')).toHaveLength(
      1,
    );
    expect(against('OK:\n\n- Wine at dinner', 'Not OK:\n\n- Wine at dinner', 'Wine')).toHaveLength(1);
  });

  it('includes an exception that only one of them makes', () => {
    const [plain, excepted] = ['Claim within 30 days.', 'Claim within 30 days. However, interns have a week.'];
    expect(against(plain, excepted)).toEqual(['unordered: However, interns have a week.']);
    expect(against(excepted, plain)).toEqual([`unordered: ${plain}`]);
    expect(against(excepted, excepted)).toEqual([]);
  });
});
