import { describe, expect, it } from 'vitest';
import { outlineOf, plains, read, refusal } from '../testing/reading.ts';

const CONTENT =
  '<h1>Leave Policy</h1><h2>Annual leave <a href="#a">¶</a></h2><p>You have <b>25</b>&nbsp;days of paid leave in every calendar year.</p>';
const AROUND = '<nav><a href="/">Home</a></nav><div class="cookie-banner">We use cookies.</div>';

describe('the main content', () => {
  it.each([
    ['main', `<header><h1>Intranet</h1></header>${AROUND}<main>${CONTENT}</main><p>Sign up</p>`],
    ['an article', `${AROUND}<article>${CONTENT}</article><p>Sign up</p>`],
    ['a named division', `${AROUND}<div id="content">${CONTENT}</div><div>Sign up</div>`],
    [
      'the bare body',
      `<header>Intranet</header>${AROUND}${CONTENT}<aside>Related</aside><div id="footer">© Larkspur Instruments, all rights reserved</div>`,
    ],
    ['a form and a layout table', `<form><table><tr><td class="menu">Home</td><td>${CONTENT}</td></tr></table></form>`],
  ])('is found in %s', async (_, body) => {
    const document = await read(
      'leave.html',
      `<!doctype html><title>Leave | Intranet</title><body>${body}<footer>Privacy</footer>`,
    );
    expect(document.title).toBe('Leave Policy');
    expect(outlineOf(document)).toEqual(['Annual leave | You have 25 days of paid leave in every calendar year.']);
  });

  it('has nothing that is hidden, run or fetched', async () => {
    const { text } = await read(
      'a.html',
      `<main><script>alert(1)</script><style>p{}</style><!-- note --><p hidden>A</p><p style="color:red; display: none">B</p>
       <template>C</template><iframe src="frame.html">D</iframe><img src="logo.png" onerror="alert(2)">
       <p>Claim in <del>90</del> 30 days. <a href="javascript:alert(3)">Ask</a> about &lt;img src=x&gt;.</p></main>`,
    );
    expect(text).toBe('Claim in 30 days. Ask about \\<img src=x>.');
  });

  it('keeps notes, folded panels and a section whose name resembles furniture', async () => {
    const document = await read(
      'a.html',
      `<main><aside>Keep receipts.</aside><div role="tabpanel" hidden>Paris is capped.</div><section id="comments">Be kind.</section>
       <details><summary>Can I fly?</summary>Yes, in economy.</details></main>`,
    );
    expect(outlineOf(document)).toEqual([
      ' | Keep receipts.',
      ' | Paris is capped.',
      ' | Be kind.',
      'Can I fly? | Yes, in economy.',
    ]);
  });
});

it('reads lists, definitions and tables with merged cells', async () => {
  const document = await read(
    'a.htm',
    `<dl><dt>Owner<dd>Finance</dl><p>You may claim:<ol start=3><li>meals<ul><li>with tips</ul><li><p>taxis</ol>
     <table><caption>Caps</caption><tr><th>Region<th>City<th>Cap<tr><td rowspan=2>Europe<td>Paris<td>220<tr><td>Lisbon<td>140 | 150</table>`,
  );
  expect(document.owner).toBe('Finance');
  expect(document.clauses.slice(2, 5).map(({ plain, marker, lead }) => [marker, plain, lead])).toEqual([
    ['3.', 'meals', 1],
    ['-', 'with tips', 2],
    ['4.', 'taxis', 1],
  ]);
  expect(plains(document).slice(5)).toEqual([
    'Caps',
    'Region; City; Cap',
    'Region: Europe; City: Paris; Cap: 220',
    'Region: Europe; City: Lisbon; Cap: 140 | 150',
  ]);
});

it('honours the encoding that a page declares', async () => {
  const bytes = Buffer.concat([
    Buffer.from('<meta charset="windows-1251"><p>'),
    Buffer.from([0xce, 0xf2, 0xef, 0xf3, 0xf1, 0xea]),
  ]);
  expect(plains(await read('a.html', bytes))).toEqual(['Отпуск']);
});

it('honours a declared encoding of several bytes a letter', async () => {
  const bytes = Buffer.concat([Buffer.from('<meta charset="Shift_JIS"><p>'), Buffer.from('8b7889c9', 'hex')]);
  expect(plains(await read('a.html', bytes))).toEqual(['休暇']);
});

it('says what to do with a page that a script fills', async () => {
  expect(await refusal('a.html', '<div id="app"></div><script src="app.js"></script>')).toMatch(
    /no text.*print it to PDF/,
  );
});

it('refuses deep nesting, but not tags that were left open', async () => {
  expect(await refusal('a.html', `${'<div>'.repeat(50_000)}Deep.`)).toMatch(/^limit: .*100 levels/);
  expect(plains(await read('a.html', '<font>Word '.repeat(150)))).toHaveLength(1);
});
