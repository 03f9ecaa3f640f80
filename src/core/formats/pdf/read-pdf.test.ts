import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { pageAt } from '../../documents/pages.ts';
import { readDocument } from '../read.ts';
import { lines, pdfFile, picture } from '../testing/pdf-file.ts';
import { plains, read, refusal } from '../testing/reading.ts';

const TEXT = lines(72, 200, ['Claim within 30 days.']);
const SCAN = picture(612, 792);
const deflate = (content: string | Buffer) =>
  deflateSync(typeof content === 'string' ? Buffer.from(content, 'latin1') : content).toString('latin1');

function rc4(key: Buffer, data: Buffer) {
  const state = [...Array(256).keys()];
  const swap = (a: number, b: number) => ([state[a], state[b]] = [state[b]!, state[a]!]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i]! + key[i % key.length]!) % 256));
  let [i, j] = [0, 0];
  return Buffer.from(
    data.map((byte) => {
      swap((i = (i + 1) % 256), (j = (j + state[i]!) % 256));
      return byte ^ state[(state[i]! + state[j]!) % 256]!;
    }),
  );
}

/** The standard security handler, revision 2, with every permission withheld. */
function encrypted(password: string) {
  const md5 = (...parts: Buffer[]) => createHash('md5').update(Buffer.concat(parts)).digest();
  const padding = Buffer.from('28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A', 'hex');
  const [owner, id] = [Buffer.alloc(32, 7), Buffer.alloc(16, 9)];
  const key = md5(
    Buffer.concat([Buffer.from(password), padding], 32),
    owner,
    Buffer.from([0xc0, 255, 255, 255]),
    id,
  ).subarray(0, 5);
  const hex = (bytes: Buffer) => `<${bytes.toString('hex')}>`;
  return pdfFile([TEXT], {
    trailer: `/ID [${hex(id)} ${hex(id)}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -64 /O ${hex(owner)} /U ${hex(rc4(key, padding))} >>`,
    encode: (content, object) =>
      rc4(md5(key, Buffer.from([object, 0, 0, 0, 0])).subarray(0, 10), Buffer.from(content)).toString('latin1'),
  });
}

describe('unread pages', () => {
  it('are named with a remedy, and the others keep their numbers', async () => {
    const document = await read(
      'a.pdf',
      pdfFile([TEXT, SCAN, SCAN + lines(300, 770, ['3']), '', lines(72, 200, ['Keep receipts.'])]),
    );
    expect(document.unreadPages).toEqual([2, 3]);
    expect(document.warnings).toEqual([expect.stringMatching(/pages 2–3 could not be read.*OCR/)]);
    expect(pageAt(document, document.clauses[1]!.start)).toBe(5);
  });

  it('include a scan with a stamp on it, but not a logo or a scan with recognised text', async () => {
    const recognised = `3 Tr\n${lines(72, 200, Array(4).fill('Claims must reach the finance team within 30 days.'))}`;
    const document = await read(
      'a.pdf',
      pdfFile([TEXT + picture(120, 60), SCAN + lines(72, 300, ['Received 12 May']), SCAN + recognised]),
    );
    expect(document.unreadPages).toEqual([2]);
  });

  it('include one whose content is damaged', async () => {
    const encode = (content: string, object: number) => (object === 9 ? `x\x9c${'\xff'.repeat(30)}` : deflate(content));
    expect((await read('a.pdf', pdfFile([TEXT, TEXT], { filter: '/FlateDecode', encode }))).unreadPages).toEqual([2]);
  });

  it('fail the file when there is no other', async () => {
    expect(await refusal('a.pdf', pdfFile([SCAN, SCAN]))).toMatch(/^unreadable: .*scanned.*OCR/);
  });
});

describe('a PDF', () => {
  it('that only restricts editing is read', async () => {
    expect(plains(await read('a.pdf', encrypted('')))).toEqual(['Claim within 30 days.']);
  });

  it('with a password says so', async () => {
    expect(await refusal('a.pdf', encrypted('secret'))).toMatch(/password.*Save a copy/);
  });

  it('that was cut short is called damaged', async () => {
    expect(await refusal('a.pdf', pdfFile([TEXT]).subarray(0, 120))).toMatch(/damaged.*again/);
  });

  it('over the page limit is refused', async () => {
    expect(await refusal('a.pdf', pdfFile(Array(2001).fill('')))).toMatch(/^limit: .*2,000 pages/);
  });

  it.each([
    [1, 21, /^limit: .*20 MB unpacked for one page/],
    [11, 19, /^limit: .*200 MB/],
  ])('whose %i pages unpack to %i MB each is refused', async (pages, megabytes, message) => {
    const packed = deflate(deflate(Buffer.alloc(megabytes * 2 ** 20, ' ')));
    const bytes = pdfFile(Array(pages).fill(''), { filter: '[/FlateDecode /FlateDecode]', encode: () => packed });
    expect(await refusal('a.pdf', bytes)).toMatch(message);
  });

  it('can be cancelled, and leaves its bytes with the caller', async () => {
    const bytes = pdfFile([TEXT]);
    const copy = bytes.slice();
    await expect(readDocument({ file: 'a.pdf', bytes }, { signal: { aborted: true } })).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(bytes).toEqual(copy);
  });

  it.each([
    ['Claims Policy', 'Claims Policy'],
    ['Microsoft Word - final2.docx', 'Expense rules'],
  ])('with no visible title and "%s" in its properties is called "%s"', async (property, title) => {
    expect(
      (await read('expense-rules.pdf', pdfFile([TEXT], { trailer: `/Info << /Title (${property}) >>` }))).title,
    ).toBe(title);
  });
});
