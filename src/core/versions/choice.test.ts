import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { caveatsOn, policiesOutOfForce } from './caveats.ts';
import { chooseVersions } from './choice.ts';
import { Versions } from './versions.ts';

const DAY = '2025-06-01';
const BODY = 'The subsidy pays for swimming and yoga. Keep your receipts, and send each claim through the portal.';
const gym = (file, lines = '', body = BODY) => parseMarkdown(file, `# Gym Policy\n\n${lines}\n\n## Rules\n\n${body}`);
const dated = (day, lines = '') => gym(`${day}.md`, `Effective: ${day}\n\n${lines}`);

describe('the versions that a question chooses', () => {
  const chosen = (documents, question) =>
    chooseVersions(new Versions(documents), question, DAY).documents.map(({ file }) => file);
  const history = ['2022-01-01', '2023-01-01', '2023-07-01', '2023-10-01'].map((day) => dated(day));

  it.each([
    ['What is the subsidy?', ['2023-10-01.md']],
    ['What was the subsidy in 2022?', ['2022-01-01.md']],
    ['What was the subsidy in August 2023?', ['2023-07-01.md']],
    ['What was the subsidy in 2023?', ['2023-01-01.md', '2023-07-01.md', '2023-10-01.md']],
    ['What was the subsidy in 2010?', ['2023-10-01.md']],
    ['I joined in 2022, what is my subsidy?', ['2023-10-01.md']],
  ])('for %j are %j', (question, files) => expect(chosen(history, question)).toEqual(files));

  it('are, among undated files, those named for its year', () => {
    const documents = [gym('gym-2021.md'), gym('gym-2022.md'), gym('2023/gym.md', '', 'Nothing is paid.')];
    expect(chosen(documents, 'subsidy in 2022')).toEqual(['gym-2022.md']);
    expect(chosen(documents, 'subsidy in 2019')).toHaveLength(3);
  });

  it('are those of the company that it names, and those for everyone', () => {
    const documents = [gym('Brindle Freight.md'), gym('Corvane Foods.md'), gym('gym.md', '', 'Ask HR first.')];
    expect(chosen(documents, 'subsidy at Corvane')).toEqual(['Corvane Foods.md', 'gym.md']);
    expect(chosen(documents, 'subsidy')).toHaveLength(3);
  });
});

describe('an answer says', () => {
  function caveats(documents, { question = 'What is the subsidy?', unread = [] } = {}) {
    const versions = new Versions(documents);
    return caveatsOn(documents[0].file, versions, chooseVersions(versions, question, DAY), unread).join(' ');
  }

  it('that an undated file may not have applied on an earlier day', () => {
    expect(caveats([gym('gym.md')])).toBe(`gym.md has no effective date, so it may not have applied on ${DAY}.`);
  });

  it('that its file is later than the time asked about, or is no longer in force', () => {
    const history = [dated('2022-01-01'), dated('2024-01-01')];
    expect(caveats(history, { question: 'subsidy in 2022' })).toMatch(/in 2022.*not in force/);
    expect(caveats(history.slice(1), { question: 'subsidy in 2022' })).toMatch(/took effect on 2024-01-01/);
  });

  it('that it falls between the readings of a date', () => {
    expect(caveats([dated('2022-01-01', 'Expires: 03/09/2025')])).toMatch(/may have expired/);
    expect(caveats([gym('gym.md', 'Effective: 03/09/2025')])).toMatch(/may not be in force yet/);
  });

  it.each([
    ['gym-2026.pdf', true],
    ['hr/Gym Policy v3 signed.pdf', true],
    ['gym-2019.pdf', false],
    ['archive/gym.pdf', false],
    ['gym-france.pdf', false],
    ['meals-2026.pdf', false],
  ])('whether the unread %s looks newer: %s', (file, isNamed) => {
    expect(caveats([dated('2022-01-01')], { unread: [file] }).includes(file)).toBe(isNamed);
  });

  it('that a later file, which is kept apart, has the same title', () => {
    const documents = [gym('sport/gym.md', 'Effective: 2022-01-01'), gym('perks/gym.md', 'Effective: 2024-01-01')];
    expect(caveats(documents)).toMatch(/may replace this one: perks\/gym.md/);
    expect(caveats(documents.toReversed())).toBe('');
  });

  it('which version replaced one that spoke of it', () => {
    const versions = new Versions([dated('2022-01-01'), gym('new.md', 'Effective: 2024-01-01', 'Classes are free.')]);
    const question = 'Is there a subsidy for yoga?';
    expect(policiesOutOfForce(question, false, versions, chooseVersions(versions, question, DAY))).toEqual([
      'An earlier version of "Gym Policy" spoke of this. It was replaced on 2024-01-01 by new.md.',
    ]);
  });

  it.each([
    ['Is the gym paid for?', 'Status: Withdrawn', /"Gym Policy" was withdrawn/],
    ['Is there a subsidy for yoga?', 'Expires: 2024-12-31', /expired on 2024-12-31/],
    ['Where do I park?', 'Status: Withdrawn', /^$/],
    ['Is the gym paid for?', 'Status: Draft', /^$/],
  ])('for %j, what became of a policy with %j', (question, mark, note) => {
    const versions = new Versions([dated('2022-01-01'), dated('2024-01-01', mark)]);
    expect(policiesOutOfForce(question, false, versions, chooseVersions(versions, question, DAY)).join()).toMatch(note);
  });
});
