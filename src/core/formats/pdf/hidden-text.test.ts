import { describe, expect, it } from 'vitest';
import { lines, pdfFile, picture, rule, type PdfOptions } from '../testing/pdf-file.ts';
import { plains, read } from '../testing/reading.ts';

const KEPT = lines(72, 100, ['Staff are paid each month.']);
const RULE = lines(72, 200, ['Claim within 60 30 days.']);
const WHOLE = 'Claim within 60 30 days.';
// "60" runs from 134.4 to 146.6, on a baseline 592 points above the page's foot.
const SIXTY = '133 589 15 13 re f\n';
const LINE = '70 588 300 15 re f\n';
const annotation = (entries: string) => ({
  entries: `/Annots [<< /Type /Annot /Rect [133 589 148 602] ${entries} >>]`,
});

async function seen(content: string, options?: PdfOptions) {
  const document = await read('a.pdf', pdfFile([KEPT + content], options));
  return { text: plains(document).slice(1).join(' '), warns: /covered or hidden/.test(document.warnings.join()) };
}

describe('text that a reader does not see is left out, with a warning', () => {
  it.each([
    ['under a black box', RULE + LINE, ''],
    ['a figure under a black box', RULE + SIXTY, 'Claim within ███ 30 days.'],
    ['under a white box', `${RULE}1 g ${SIXTY}`, 'Claim within 30 days.'],
    ['under a thick stroke', `${RULE}12 w ${rule(133, 197, 148, 197)}`, 'Claim within ███ 30 days.'],
    ['black on black', LINE + RULE, ''],
    ['white on white', `1 g ${RULE}`, ''],
    ['unpainted', `3 Tr ${lines(72, 200, ['Secret.'])}`, ''],
    ['too small to read', lines(72, 200, ['Secret.'], { size: 0.5 }), ''],
    ['typed over', `${RULE}1 g ${LINE}0 g ${lines(72, 200, ['Claim within 14 days.'])}`, 'Claim within 14 days.'],
  ])('%s', async (_, content, text) => expect(await seen(content)).toEqual({ text, warns: true }));

  it('under a box that was drawn as an annotation', async () => {
    expect(await seen(RULE, annotation('/Subtype /Square /C [0 0 0] /IC [0 0 0]'))).toEqual({
      text: 'Claim within ███ 30 days.',
      warns: true,
    });
  });
});

it('leaves out struck-out words, whether the line is stroked, filled or an annotation', async () => {
  const struck = { text: 'Claim within 30 days.', warns: false };
  expect(await seen(RULE + rule(134, 197, 147, 197))).toEqual(struck);
  expect(await seen(`${RULE}134 594.7 13 0.6 re f`)).toEqual(struck);
  const quad = '/QuadPoints [133 602 148 602 133 589 148 589]';
  expect(await seen(RULE, annotation(`/Subtype /StrikeOut /C [1 0 0] ${quad}`))).toEqual(struck);
});

it.each([
  ['underlined', RULE + rule(72, 201.5, 192, 201.5)],
  ['grazed by a long rule', RULE + rule(40, 197, 580, 197)],
  ['white on a dark band', `${LINE}1 g ${RULE}`],
  ['white on a picture', `${picture(612, 650)}1 g ${RULE}`],
  ['under a see-through mark', `${RULE}/Faint gs ${LINE}`],
  ['inside a frame', `${RULE}60 580 320 30 re 62 582 316 26 re f*`],
  ['beside a clipped box', `${RULE}q 0 0 50 792 re W n ${LINE} Q`],
  ['recognised from a scan', `${picture(612, 650)}3 Tr ${RULE}`],
])('reads text that is %s', async (_, content) => expect(await seen(content)).toEqual({ text: WHOLE, warns: false }));
