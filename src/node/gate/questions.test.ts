import { describe, expect, test } from 'vitest';
import { describeFailure } from '../../core/errors.ts';
import { parseQuestions } from './questions.ts';

const expectations = (text: string) =>
  parseQuestions(text, 'file').map(({ question, mustSay, mustRefuse }) => [question, mustRefuse || mustSay]);

function complaintAbout(text: string, name = 'file') {
  try {
    return parseQuestions(text, name);
  } catch (error) {
    return describeFailure(error);
  }
}

test('a file of another kind is named as such, once', () => {
  expect(complaintAbout('PK', 'Questions.XLSX')).toBe('Questions.XLSX is a workbook. Save its sheet as CSV.');
  expect(complaintAbout('[\n{"question": "A?"},\n{"question": "B?"}\n]')).toMatch(/^file is one JSON list\..*$/);
});

describe('JSONL', () => {
  test('takes a wording, a list of them, a number or a refusal, and counts blank lines', () => {
    const text = [
      '{"question": "A?", "mustSay": "x", "history": ["B?"], "asOf": "2025-01-31", "comment": 1}',
      '',
      '{"question": "B?", "mustSay": ["x", 30], "mustRefuse": false}',
      '{"question": "C?", "mustRefuse": true}',
    ].join('\n');
    expect(parseQuestions(text, 'file')).toMatchObject([
      { line: 1, question: 'A?', mustSay: ['x'], mustRefuse: false, history: ['B?'], asOf: '2025-01-31' },
      { line: 3, question: 'B?', mustSay: ['x', '30'], mustRefuse: false, history: [] },
      { line: 4, question: 'C?', mustSay: [], mustRefuse: true, history: [] },
    ]);
  });

  test.each([
    ['{"question": "A?"', 'not JSON'],
    ['null', '"question" in it must be text'],
    ['{"question": " ", "mustSay": "x"}', 'empty'],
    ['{"question": "A?", "mustsay": "x"}', 'Did you mean "mustSay"'],
    ['{"question": "A?", "mustSay": " "}', 'needs "mustSay"'],
    ['{"question": "A?", "mustSay": {}}', 'neither a text'],
    ['{"question": "A?", "mustRefuse": "false"}', 'neither true nor false'],
    ['{"question": "A?", "mustSay": "x", "mustRefuse": true}', 'both'],
    ['{"question": "A?", "mustSay": "x", "history": "B?"}', 'history'],
    ['{"question": "A?", "mustSay": "x", "asOf": "2025-02-30"}', 'YYYY-MM-DD'],
  ])('refuses the file for %s', (line, fault) => {
    const text = `{"question": "A?", "mustSay": "x"}\n${line}`;
    expect(complaintAbout(text)).toMatch(new RegExp(`Line 2: .*${fault}`));
  });

  test('lets a question stand alone when releases are compared', () => {
    expect(parseQuestions('{"question": "A?"}', 'file', { needsExpectation: false })).toHaveLength(1);
  });
});

describe('CSV', () => {
  test.each([
    ['commas', 'question,mustSay,mustRefuse\r\n"A, or B?","$1,000",FALSE\r\nC?,,TRUE\r\n,,\r\n'],
    ['semicolons', 'Question;Must say;Must refuse\nA, or B?;$1,000;FALSCH\nC?;;WAHR'],
    ['tabs', 'must_refuse\tmust_say\tquestion\n\t$1,000\tA, or B?\nx\t\tC?'],
    ['a named delimiter', 'sep=|\nquestion|mustSay|mustRefuse\nA, or B?|$1,000\nC?||yes'],
    ['"must refuse" as the wording', '"Question","Must say","Notes"\n"A, or B?","$1,000",ours\nC?,Must refuse,'],
  ])('is read with %s', (_, text) => {
    expect(expectations(text)).toEqual([
      ['A, or B?', ['$1,000']],
      ['C?', true],
    ]);
  });

  test('takes what must not be said and what must be cited', () => {
    expect(parseQuestions('Question,Must not say,Must cite\nA?,x,\nB?,,a.md', 'file')).toMatchObject([
      { mustSay: [], mustNotSay: ['x'], mustCite: [] },
      { mustNotSay: [], mustCite: ['a.md'] },
    ]);
  });

  test('takes several wordings from the lines of a cell and from repeated columns', () => {
    const text = 'question,Must say 1,Must say 2\n"Is a 15"" screen allowed?","a\nb",c';
    expect(expectations(text)).toEqual([['Is a 15" screen allowed?', ['a', 'b', 'c']]]);
  });

  test.each([
    ['A?,x\nB?,y', 'first row must name'],
    ['question,mustSay\nA?,$1,000', 'Row 2: It has more cells'],
    ['question,mustSay\n"A?,x\nB?,y', 'cannot be read as CSV'],
    ['question,mustRefuse\n\nA?,perhaps', 'Row 3: "perhaps"'],
    ['question,mustSay,As of\nA?,x,6/1/2025', 'Give that column the format'],
    ['question,mustSay\n', 'no questions'],
    ['', 'no questions'],
  ])('refuses %j', (text, fault) => expect(complaintAbout(text)).toContain(fault));

  test('reports the first ten faults together', () => {
    expect(complaintAbout(`question\n${'A?\n'.repeat(13)}`)).toMatch(/Row 11: .*\n {2}And 3 more/);
  });
});
