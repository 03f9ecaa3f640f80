import { describe, expect, it } from 'vitest';
import { describePages, pageAt } from '../documents/pages.ts';
import { lines, pdfFile } from './testing/pdf-file.ts';
import { outlineOf, plains, read, refusal } from './testing/reading.ts';

const SOURCE = '---\ntitle: Café Policy\neffective: 2025-03-14\n---\n\n## Meals\n\nThe “cap” is €60 – it’s daily.\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const WINDOWS_1252 = new Map(Object.entries({ '€': 0x80, '’': 0x92, '“': 0x93, '”': 0x94, '–': 0x96 }));
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

describe('a text file reads the same', () => {
  it.each([
    ['with a byte-order mark', Buffer.from(`\uFEFF${SOURCE}`)],
    ['with Windows line ends', Buffer.from(SOURCE.replaceAll('\n', '\r\n'))],
    ['with old Mac line ends', Buffer.from(SOURCE.replaceAll('\n', '\r'))],
    ['in UTF-16', utf16(`\uFEFF${SOURCE}`)],
    ['in big-endian UTF-16', utf16(`\uFEFF${SOURCE}`).swap16()],
    ['in UTF-16 without a mark', utf16(SOURCE)],
    ['in Windows-1252', Uint8Array.from(SOURCE, (letter) => WINDOWS_1252.get(letter) ?? letter.charCodeAt(0))],
    ['with separate accents', Buffer.from(SOURCE.normalize('NFD'))],
    ['with spaces at the ends of lines', Buffer.from(SOURCE.replaceAll('\n', ' \n'))],
    ['with no-break spaces', Buffer.from(SOURCE.replace('## ', '##\u00A0'))],
    ['after a blank line', Buffer.from(`\n${SOURCE}`)],
  ])('%s', async (_, bytes) => {
    const document = await read('MEALS.MD', bytes);
    expect(document).toMatchObject({ title: 'Café Policy', effectiveDate: '2025-03-14', warnings: [] });
    expect(outlineOf(document)).toEqual(['Meals | The “cap” is €60 – it’s daily.']);
  });
});

it.each([
  ['empty.pdf', '', /It is empty/],
  ['blank.md', ' \n\n', /holds no text/],
  ['old.doc', COMPOUND_FILE, /old Word format.*save it as \.docx/],
  ['renamed.docx', COMPOUND_FILE, /old Word format/],
  ['locked.docx', Buffer.concat([COMPOUND_FILE, utf16('EncryptedPackage')]), /password/],
  ['rich.doc', '{\\rtf1 Text}', /Rich Text.*Save it as/],
  ['rates.numbers', 'PK\x03\x04', /\.numbers format is not supported.*Save it as/],
  ['rates.xlsx', 'PK\x03\x04', /not really an Excel workbook/],
  ['rates.xls', COMPOUND_FILE, /old Excel format.*save it as \.xlsx/],
  ['locked.pptx', Buffer.concat([COMPOUND_FILE, utf16('EncryptedPackage')]), /password/],
  ['scan.PNG', 'picture', /picture.*OCR/],
  ['login.pdf', '<html>Please sign in</html>', /not really a PDF/],
  ['binary.txt', Uint8Array.from({ length: 600 }, (_, at) => (at * 37) % 251), /not really a text file/],
  ['huge.md', new Uint8Array(50 * 2 ** 20 + 1), /^limit: .*50 MB/],
])('says why %s cannot be read', async (file, content, message) => {
  expect(await refusal(file, content)).toMatch(message);
});

it('goes by the content when the name is wrong', async () => {
  expect(plains(await read('policy.txt', pdfFile([lines(72, 200, ['Book early.'])])))).toEqual(['Book early.']);
  expect((await read('export.doc', '<html><p>Book early.</p></html>')).format).toBe('html');
});

it.each([
  ['Die Mitarbeiter haben Anspruch auf 30 Tage Urlaub, und der Antrag ist mit dem Formular zu stellen.', true],
  ['Les salariés ont droit à 25 jours de congés, et la demande est faite par le formulaire.', true],
  ['Сотрудники имеют право на 28 дней отпуска.', true],
  ['员工每年享有十五天带薪年假。', true],
  ['Staff in Los Angeles, Las Vegas and El Paso may claim a per diem for the trip.', false],
  ['Laptop, monitor, keyboard, mouse, headset, dock, cable, stand, lamp, chair, desk, phone, badge', false],
])('warns that %j is not English: %s', async (text, isWarned) => {
  expect((await read('a.md', text)).warnings).toEqual(
    isWarned ? [expect.stringContaining('models read only English')] : [],
  );
});

it('names pages', () => {
  expect([[4], [2, 3], [1, 3, 4, 5, 9]].map(describePages)).toEqual(['page 4', 'pages 2–3', 'pages 1, 3–5 and 9']);
  expect([0, 9, 10].map((offset) => pageAt({ pageStarts: [0, 10, 10] }, offset))).toEqual([1, 1, 3]);
  expect(pageAt({ pageStarts: [] }, 5)).toBeNull();
});
