import { describe, expect, it } from 'vitest';
import { webArchive } from '../testing/office-files.ts';
import { outlineOf, plains, read } from '../testing/reading.ts';

const styled = async (sheet: string, body: string) =>
  plains(await read('a.html', `<html><style>${sheet}</style><body><p>Kept.</p>${body}</body></html>`));

describe("the page's own style sheet", () => {
  it.each([
    ['.old{display:none}', '<p class="old">Old.</p>'],
    ['/* a{} */ #a, #b { DISPLAY : none !important }', '<p id="b" style="display:block">Old.</p>'],
    ['.v1 > p:nth-child(1){visibility:hidden}', '<div class="v1"><p>Old.</p></div>'],
    ['@media screen and (min-width:40em){[data-old]{opacity:0}}', '<p data-old>Old.</p>'],
    ['.old{position:absolute;left:-9999px}', '<p class="old">Old.</p>'],
    ['.old{height:0;overflow:hidden}', '<p class="old">Old.</p>'],
    ['.old{font-size:0}', '<p class="old"><b>Old.</b></p>'],
    ['.old{color:#FFF}', '<p class="old">Old.</p>'],
    ['.old{text-decoration:line-through}', '<p class="old">Old.</p>'],
    ['.old{display:none} .active{display:block} a:hover{opacity:1}', '<p class="old">Old.</p>'],
  ])('hides with %s', async (sheet, body) => expect(await styled(sheet, body)).toEqual(['Kept.']));

  it.each([
    ['@media print{.a{display:none}} @media (max-width:600px){.a{display:none}}', '<p class="a">Seen.</p>'],
    ['#b{display:block} .a{display:none}', '<p class="a" id="b">Seen.</p>'],
    ['.a::before{display:none} .a:bogus{display:none}', '<p class="a">Seen.</p>'],
    ['.a{font-size:0} .a p{font-size:1rem}', '<div class="a"><p>Seen.</p></div>'],
    ['.a{background:navy} p.b{color:white}', '<div class="a"><p class="b">Seen.</p></div>'],
    ['.a{opacity:0;transition:opacity 1s}', '<p class="a">Seen.</p>'],
    ['.a{display:none} .a.open{display:block}', '<div class="a">Seen.</div>'],
    ['.a{display:none} .b.active .a{display:block}', '<div class="b"><div class="a">Seen.</div></div>'],
    ['.a{display:none}', '<span aria-controls="c"></span><div class="a" id="c">Seen.</div>'],
    ['.tabcontent{display:none}', '<div class="tabcontent">Seen.</div>'],
  ])('does not hide with %s', async (sheet, body) => expect(await styled(sheet, body)).toEqual(['Kept.', 'Seen.']));
});

it.each([
  [
    'by their order',
    '<div class="tabbed-labels"><label>Ireland</label><label>Spain</label></div><div class="tabbed-content"><div class="tabbed-block">Ten.</div><div class="tabbed-block">Six.</div></div>',
  ],
  [
    'by ARIA',
    '<ul role="tablist"><li role="tab" aria-controls="s">Spain</li><li role="tab" id="i">Ireland</li></ul><div role="tabpanel" aria-labelledby="i">Ten.</div><div id="s" hidden>Six.</div>',
  ],
  [
    'by links',
    '<ul class="nav nav-tabs"><li><a href="#i">Ireland</a><li><a href="#s">Spain</a></ul><div class="tab-content"><div class="tab-pane" id="i">Ten.</div><div class="tab-pane" id="s">Six.</div></div>',
  ],
  [
    'by a script',
    `<div class="tab"><button onclick="show('i')">Ireland</button><button onclick="show('s')">Spain</button></div><div id="i">Ten.</div><div id="s" style="display:none">Six.</div>`,
  ],
])('puts each tab under its own label, %s', async (_, tabs) => {
  const document = await read(
    'a.html',
    `<h1>Sick Pay</h1><h2>Days</h2><div>${tabs}</div><p>Call in.</p><h3>Proof</h3><p>A note.</p>`,
  );
  expect(outlineOf(document)).toEqual([
    'Days > Ireland | Ten.',
    'Days > Spain | Six.',
    'Days | Call in.',
    'Days > Proof | A note.',
  ]);
});

it.each([
  ['<img alt="(tick)" src="a.svg">', '<img src="icons/cross.png">'],
  ['<i class="fa fa-check"></i>', '<span class="icon fa-solid fa-xmark"></span>'],
  ['<svg aria-label="check"><path/></svg>', '<svg><title>Cross</title></svg>'],
  ['<span class="material-icons">check</span>', '<ac:emoticon ac:name="cross"/>'],
  [
    '<span style="font-family:Wingdings">ü</span>',
    '<style>.no::before{content:"\\2717"}</style><span class="no"></span>',
  ],
])('reads the tick %s', async (tick, cross) => {
  const document = await read(
    'a.html',
    `<table><tr><th>Tool<th>Copy<th>Data<tr><td>Chat<td>${tick}<td>${cross}</table>`,
  );
  expect([plains(document).at(-1), document.warnings]).toEqual(['Tool: Chat; Copy: ✓; Data: ✗', []]);
});

it.each([
  ['<table><tr><td>Chat<td><img src="a1.png"></table>', /icons without a description/],
  ['<p>Rates:</p><iframe src="rates.html?key=1"></iframe>', /includes other files \(rates\.html\)/],
])('warns of what it cannot read in %s', async (page, warning) =>
  expect((await read('a.html', page)).warnings).toEqual([expect.stringMatching(warning)]),
);

it.each([
  '<ul><li><input type="checkbox" checked disabled> Trains<li><input type="checkbox"> Gifts</ul>',
  '<ul><li><div class="checkbox checkbox-on"></div>Trains<li><div class="checkbox checkbox-off"></div>Gifts</ul>',
  '<ac:task-list><ac:task><ac:task-id>1</ac:task-id><ac:task-status>complete</ac:task-status>Trains</ac:task><ac:task><ac:task-status>incomplete</ac:task-status>Gifts</ac:task></ac:task-list>',
  '<p>☑ Trains</p><p>☐ Gifts</p>',
])('leaves an unticked box unticked in %s', async (page) =>
  expect(plains(await read('a.html', page))).toEqual(['☑ Trains', '☐ Gifts']),
);

it.each([
  '<ul class="lst-kix_a-0"><li>Repaid:</ul><ul class="lst-kix_a-1"><li>tolls</ul><ul class="lst-kix_a-0"><li>Never:</ul><ul class="lst-kix_a-1"><li>fines</ul>',
  '<ul><li>Repaid:<li class="ql-indent-1">tolls<li>Never:<li class="ql-indent-1">fines</ul>',
  '<p style="mso-list:l0 level1">· Repaid:<p style="mso-list:l0 level2">o tolls<p style="mso-list:l0 level1">· Never:<p style="mso-list:l0 level2">o fines',
])('nests a list that is only indented: %s', async (page) => {
  expect((await read('a.html', page)).clauses.at(-1)).toMatchObject({ plain: 'fines', lead: 2 });
});

it("reads Confluence's dates, links and labels, and equations", async () => {
  const label =
    '<ac:structured-macro><ac:parameter ac:name="colour">Red</ac:parameter><ac:parameter ac:name="title">closed</ac:parameter></ac:structured-macro>';
  const page = `<p><ac:link><ri:page ri:content-title="Cover"/></ac:link> is ${label} from <time datetime="2026-11-20"/> at <math><mfrac><mn>1</mn><mn>260</mn></mfrac></math>.</p>`;
  expect(plains(await read('a.html', page))).toEqual(['Cover is closed from 2026-11-20 at 1/260.']);
});

it.each(['Meals.doc', 'meals.mhtml'])('reads the web archive %s', async (file) => {
  const document = await read(
    file,
    webArchive('<html><h1>Café Policy</h1><h2>Cap</h2><p class="a">It is €60 a day.</p></html>'),
  );
  expect([document.format, document.title, ...outlineOf(document)]).toEqual([
    'mhtml',
    'Café Policy',
    'Cap | It is €60 a day.',
  ]);
});
