import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { diffDocuments, markChanges } from './diff.ts';

const read = (text) => parseMarkdown('policy.md', `# Policy\n\n${text}`);
const shown = (clause) =>
  clause?.pieces.map(({ text, change }) => (change ? `<${change} ${text}>` : text)).join('') ?? null;
const diff = (before, after) =>
  diffDocuments(read(before), read(after)).map((change) => [change.section, shown(change.before), shown(change.after)]);

describe('a diff', () => {
  it('marks changed figures apart from changed words', () => {
    expect(diff('## Meals\n\nStaff get $1,060 a day.', '## Meals\n\nInterns get $1,070 a day.')).toEqual([
      ['Meals', '<words Staff> get <figure $1,060> a day.', '<words Interns> get <figure $1,070> a day.'],
    ]);
  });

  it('lists added and removed clauses where they stand', () => {
    expect(diff('Wear a badge. Lock your screen.', 'Lock your screen. Escort visitors.')).toEqual([
      ['', '<words Wear a badge.>', null],
      ['', null, '<words Escort visitors.>'],
    ]);
  });

  it("does not take one section's new figure for another's old one", () => {
    const meals = (home, abroad) => `## Home\n\nThe limit is $${home}.\n\n## Abroad\n\nThe limit is $${abroad}.`;
    expect(diff(meals(60, 70), meals(70, 80))).toEqual([
      ['Home', 'The limit is <figure $60>.', 'The limit is <figure $70>.'],
      ['Abroad', 'The limit is <figure $70>.', 'The limit is <figure $80>.'],
    ]);
  });

  it('compares a table row by row', () => {
    const table = (...rows) => ['| City | Limit |', '|---|---|', ...rows].join('\n');
    expect(diff(table('| Oslo | $200 |', '| Rome | $150 |'), table('| Rome | $170 |', '| Oslo | $200 |'))).toEqual([
      ['', 'City: Rome; Limit: <figure $150>', 'City: Rome; Limit: <figure $170>'],
    ]);
  });

  it('sees an item that moved to the opposite list', () => {
    const changes = diff('OK:\n\n- Wine\n- Tea\n\nNot OK:\n\n- Fines', 'OK:\n\n- Tea\n\nNot OK:\n\n- Fines\n- Wine');
    expect(changes).toEqual([['', 'OK: Wine', '<words Not> OK: Wine']]);
  });

  it('ignores order, numbering, case, markup and line breaks', () => {
    const before = '## 1. Badges\n\nWear a badge.\n\n## 2. Screens\n\nLock your screen within 5 minutes.';
    const after = '## 1. SCREENS\n\nLock your **screen**\nwithin five minutes.\n\n## 2. Badges\n\nWear a badge';
    expect(diff(before, after)).toEqual([]);
  });

  it('loses no character of either clause', () => {
    const text = fc
      .array(fc.constantFrom('pay', ' ', '$5', 'ten', '%', '.', '1,000', 'é', '('))
      .map((all) => all.join(''));
    fc.assert(
      fc.property(text, text, (before, after) => {
        const joined = markChanges(before, after).map((pieces) => pieces.map((piece) => piece.text).join(''));
        expect(joined).toEqual([before, after]);
      }),
      { seed: 1 },
    );
  });
});
