import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument, PDFName, PDFString } from '@cantoo/pdf-lib';
import { strToU8, unzipSync, unzlibSync, zipSync } from 'fflate';
import { beforeEach, expect, test, vi } from 'vitest';
import { fakeModels } from '../../../tests/support/fake-models.ts';
import { temporaryFolder } from '../../../tests/support/folders.ts';
import { lines, pdfFile } from '../../core/formats/testing/pdf-file.ts';
import { paragraph, run, wordFile } from '../../core/formats/testing/word-file.ts';
import { readPack, writePack } from '../../core/packs/pack.ts';
import { open } from '../open.ts';
import { packRelease } from '../site/make-pack.ts';
import { readRelease } from './release.ts';

beforeEach(() => {
  vi.stubEnv('PROVISO_CACHE', temporaryFolder());
  return () => void vi.unstubAllEnvs();
});

/** Every secret, in any encoding that a zip or a PDF uses, at any depth. */
function secretsIn(bytes: Uint8Array): string[] {
  const text = Buffer.from(bytes).toString('latin1');
  const hex = (text.match(/(?<=<)[\da-f]{12,}(?=>)/gi) ?? []).map((run) => Buffer.from(run, 'hex').toString('latin1'));
  const streams = [...text.matchAll(/stream\r?\n(x[^]*?)endstream/g)].flatMap(([, packed]) => {
    try {
      return [unzlibSync(Buffer.from(packed, 'latin1'))];
    } catch {
      return [];
    }
  });
  const inner = text.startsWith('PK') ? Object.values(unzipSync(bytes)) : streams;
  const found =
    [text, ...hex]
      .join(' ')
      .replaceAll('\0', '')
      .match(/secret[a-z]+/gi) ?? [];
  return [...new Set([...found, ...inner.flatMap(secretsIn)])];
}

const page = (rule: string) => lines(72, 90, [rule]);

async function pdfWith(rule: string, plant: (pdf: PDFDocument) => unknown) {
  const pdf = await PDFDocument.load(pdfFile([page(rule)]));
  await plant(pdf);
  return pdf.save();
}

const annotated = (Subtype: string, text: string) => (pdf: PDFDocument) => {
  const note = pdf.context.obj({ Subtype, Rect: [0, 0, 9, 9], Contents: PDFString.of(text) });
  pdf.getPage(0).node.addAnnot(pdf.context.register(note));
};

const word = wordFile(
  paragraph(
    `${run('Parking is free.')}<w:del><w:r><w:delText>SecretDeletion</w:delText></w:r></w:del>${run('SecretHiddenRun', '<w:vanish/>')}`,
  ),
  { comments: `<w:comment>${paragraph('SecretWordComment')}</w:comment>` },
);
const properties =
  '<cp:coreProperties><dc:title>SecretTitle</dc:title><dc:creator>SecretAuthor</dc:creator></cp:coreProperties>';

const WITHHELD = {
  'SecretA.md': '---\ndraft: true\n---\nSecretDraftFlag applies.',
  'SecretB.md': '---\npublished: false\n---\nSecretUnpublished applies.',
  '_drafts/SecretC.md': 'SecretDraftsFolder applies.',
  'hr/Drafts/SecretD.md': 'SecretDraftsFolderToo applies.',
  'SecretE.md': '# Pay\n\nStatus: Draft\n\nSecretDraftStatus applies.',
  'SecretF.md': '---\nsearch:\n  exclude: true\n---\nSecretMkDocs applies.',
  'SecretG.md': '+++\nexclude_search = true\n+++\nSecretHugo applies.',
  'SecretH.html': '<meta name="robots" content="noindex"><p>SecretRobots applies.</p>',
  'SecretI.md': 'SecretCorrectedToDraft applies.',
  'SecretPrivate/pay.md': 'SecretExcluded applies.',
  'SecretShortlist.doc': 'SecretUnread',
};

const PUBLISHED = async () => ({
  'leave.md': [
    '---\ntitle: Leave\nowner: People Team\nreviewer: SecretFrontMatter\nnotes:\n  - SecretNested\n# SecretYamlRemark\n---',
    'You have **25 days** of leave. <!-- SecretInline. SecretSecondSentence. --> Book it [here](https://leave.example).',
    '<!--\nSecretBlock\n\nSecretAfterBlank\n-->',
    'Ask first. %%SecretObsidian%%',
    '%%\nSecretObsidianBlock\n%%',
    '[//]: # (SecretDefinition)',
    '{% comment %}SecretLiquid{% endcomment %}',
    '<div hidden>SecretHiddenDiv</div>',
    '- Carry over 5 days <span style="display:none">SecretSpan</span>\n  - by March',
    '| Years | Days |\n|-|-|\n| 5 <!-- SecretCell --> | 28 | SecretExtraCell |',
  ].join('\n\n'),
  'bicycles.html':
    '<head><meta name="author" content="SecretMeta"><style>.x{display:none}</style><script>SecretScript</script></head><h1>Bicycles</h1><!-- SecretHtmlComment --><p data-note="SecretAttribute">Racks are in the basement.</p><p class="x">SecretStyleSheet</p>',
  'parking.docx': zipSync({ ...unzipSync(word), 'docProps/core.xml': strToU8(properties) }),
  'gifts.pdf': await pdfWith('Gifts over $50 are declared.', async (pdf) => {
    pdf.setAuthor('SecretPdfAuthor');
    pdf.setTitle('SecretPdfTitle');
    annotated('Text', 'SecretNote')(pdf);
    await pdf.attach(strToU8('SecretAttachment'), 'SecretAttachedName.txt');
    const unused = pdf.context.register(pdf.context.stream('(SecretOtherPage) Tj', { Subtype: 'Form' }));
    pdf.getPage(0).node.setXObject(PDFName.of('Unused'), unused);
  }),
  'meals.pdf': pdfFile([
    `${page('Dinner is capped at $40.')}${lines(72, 200, ['SecretCovered'])}0 g 60 580 200 30 re f\n`,
  ]),
  'taxis.pdf': await pdfWith('Taxis need a receipt.', annotated('Square', 'SecretBox')),
  'visitors.txt': 'Visitors sign in at reception.',
});

const SETTINGS = {
  exclude: ['.\\secretprivate\\'],
  documents: {
    'SecretI.md': { status: 'draft' },
    'SecretPrivate/pay.md': { effectiveDate: '2020-01-01' },
    'leave.md': { supersedes: ['SecretA.md'], versionOf: 'SecretB.md' },
  },
};

test('no planted secret reaches a site, and every finished policy does', async () => {
  const published = await PUBLISHED();
  const archive = zipSync({
    'locks.md': strToU8('Reception lends locks.'),
    'SecretInArchive.md': strToU8('SecretExcludedInArchive applies.'),
    'proviso.json': strToU8('{"exclude": ["Secret*"]}'),
  });
  const docs = temporaryFolder({
    ...WITHHELD,
    ...published,
    'more.zip': archive,
    'Proviso.json': JSON.stringify(SETTINGS),
  });
  const elsewhere = temporaryFolder({ 'pay.md': 'SecretOutside applies.' });
  symlinkSync(elsewhere, join(docs, 'SecretLink'), 'junction');
  symlinkSync(join(docs, 'SecretPrivate'), join(docs, 'a-link'), 'junction');
  for (const file of ['leave.md', 'parking.docx', 'gifts.pdf', 'meals.pdf', 'taxis.pdf']) {
    expect(secretsIn(Buffer.from(published[file])), file).not.toEqual([]);
  }

  const release = await readRelease(docs, () => {});
  const bytes = writePack(await packRelease(release, { models: fakeModels }));
  expect(secretsIn(bytes)).toEqual([]);
  expect(Object.fromEntries(release.files.map(({ file, form }) => [file, form]))).toEqual({
    ...{ 'bicycles.html': 'text', 'parking.docx': 'text', 'meals.pdf': 'text', 'taxis.pdf': 'text' },
    ...{ 'gifts.pdf': 'cleaned', 'leave.md': 'cleaned', 'more.zip/locks.md': 'original', 'visitors.txt': 'original' },
  });
  expect(release.leftOut.map(({ file }) => file)).toEqual(
    [...Object.keys(WITHHELD), 'SecretLink', 'more.zip/SecretInArchive.md'].sort(),
  );

  // What was shipped reads as what was indexed, so the site answers the same from the command line.
  const site = await open(join(temporaryFolder({ 'site.proviso': bytes }), 'site.proviso'), { models: fakeModels });
  expect(site.library.documents).toEqual(readPack(bytes).documents.map(({ document }) => JSON.parse(document)));
  expect(site.library.get('leave.md').document).toMatchObject({ title: 'Leave', owner: 'People Team' });
  expect(site.library.get('leave.md').document.clauses.map(({ plain }) => plain)).toEqual([
    ...['You have 25 days of leave.', 'Book it here.', 'Ask first.', 'Carry over 5 days', 'by March'],
    ...['Years; Days', 'Years: 5; Days: 28'],
  ]);
  const refusal = JSON.stringify(await site.ask('Is there a redundancy shortlist?'));
  expect(refusal).toContain('1 policy');
  expect(refusal).not.toMatch(/secret[a-z]/i);
});

test('a visitor is told that a newer version could not be read, but not its name', async () => {
  const docs = temporaryFolder({
    'meals.md': '# Meals\n\nThe dinner allowance is $40.',
    'meals-2026-secretly.doc': 'x',
  });
  const pack = writePack(await packRelease(await readRelease(docs, () => {}), { models: fakeModels }));
  const site = await open(join(temporaryFolder({ 'site.proviso': pack }), 'site.proviso'), { models: fakeModels });
  expect((await site.ask('What is the dinner allowance?')).notes).toEqual([
    expect.stringContaining('newer version could not be read'),
  ]);
  expect(secretsIn(pack)).toEqual([]);
});

test('a PDF that hides nothing is published as it is', async () => {
  const drawn = `${page('Gifts are declared.')}q 9 0 0 9 0 0 cm /Picture Do Q\n`;
  const { files } = await readRelease(temporaryFolder({ 'gifts.pdf': pdfFile([drawn]) }), expect.unreachable);
  expect(files).toMatchObject([{ form: 'original' }]);
});

test.for([
  ['pay.md', '# Pay\n\nCONFIDENTIAL\n\nBands are reviewed.', 'CONFIDENTIAL'],
  ['pay.md', '# Pay bands (HR only)\n\nBands are reviewed.', 'HR only'],
  ['pay.md', '---\nconfidential: true\n---\nBands are reviewed.', 'confidential'],
  ['pay.md', '# Pay\n\n| Classification | Strictly confidential |\n|-|-|\n| Owner | HR |', 'Strictly confidential'],
  ['pay.md', '# Pay\n\nThis document is confidential and must not be shared.', 'confidential'],
  ['pay-HR-only.md', 'Bands are reviewed.', 'HR only'],
  ['data.md', '# Confidential information\n\nReports are kept confidential. Your pay is confidential.', undefined],
])('the report names a file that calls itself restricted: %s %j', async ([file, text, marking]) => {
  const warnings = [];
  await readRelease(temporaryFolder({ [file]: text }), (message) => warnings.push(message));
  expect(warnings).toEqual(marking ? [expect.stringContaining(`${file} calls itself "${marking}"`)] : []);
});
