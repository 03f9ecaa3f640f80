import { expect, it } from 'vitest';
import { odtFile } from '../testing/office-files.ts';
import { outlineOf, read, refusal } from '../testing/reading.ts';

const p = (content: string) => `<text:p>${content}</text:p>`;
const STYLES = `<style:style style:name="Title"/>
  <style:style style:name="H"><style:text-properties text:display="none"/></style:style>
  <style:style style:name="S"><style:text-properties style:text-line-through-style="solid"/></style:style>
  <text:outline-style><text:outline-level-style text:level="1" style:num-format="1" style:num-suffix="."/></text:outline-style>
  <text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="a" style:num-suffix=")"/></text:list-style>`;

it('reads headings, numbers, notes and tables, and nothing that is hidden', async () => {
  const row = (...texts: string[]) =>
    `<table:table-row>${texts.map((text) => `<table:table-cell>${p(text)}</table:table-cell>`).join('')}</table:table-row>`;
  const note = `<text:note><text:note-citation>1</text:note-citation><text:note-body>${p('Or 60 abroad.')}</text:note-body></text:note>`;
  const body = `<text:tracked-changes>${p('Secret')}</text:tracked-changes>
    <text:p text:style-name="Title">Travel Policy</text:p><text:table-of-content>${p('Claims 1')}</text:table-of-content>
    <text:h text:outline-level="1">Claims</text:h>
    ${p(`Claim in<text:s/><text:span text:style-name="S">90 </text:span>30 days.${note}<office:annotation>${p('Secret')}</office:annotation>`)}
    <text:p text:style-name="H">Secret</text:p><text:section text:display="none">${p('Secret')}</text:section>
    <text:list text:style-name="L"><text:list-item>${p('taxis')}</text:list-item><text:list-item>${p('meals')}</text:list-item></text:list>
    <text:h text:outline-level="1">Caps</text:h><table:table>${row('City', 'Cap')}${row('Paris', '220')}</table:table>`;
  const document = await read('a.odt', odtFile(body, STYLES));
  expect(document.title).toBe('Travel Policy');
  expect(outlineOf(document)).toEqual([
    '1. Claims | Claim in 30 days.¹',
    '1. Claims | ¹ Or 60 abroad.',
    '1. Claims | a) taxis',
    '1. Claims | b) meals',
    '2. Caps | City; Cap',
    '2. Caps | City: Paris; Cap: 220',
  ]);
});

it('reads an equation', async () => {
  const body = p('You lose <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame> of pay.');
  const more = { 'Object 1/content.xml': '<math><mfrac><mn>1</mn><mn>260</mn></mfrac></math>' };
  const document = await read('a.odt', odtFile(body, '', more));
  expect([...outlineOf(document), ...document.warnings]).toEqual([' | You lose 1/260 of pay.']);
});

it('names a password', async () => {
  const manifest = '<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>';
  expect(await refusal('a.odt', odtFile('', '', { 'META-INF/manifest.xml': manifest }))).toMatch(/password/);
});
