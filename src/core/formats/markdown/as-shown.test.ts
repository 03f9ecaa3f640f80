import { expect, it } from 'vitest';
import { outlineOf, plains, read } from '../testing/reading.ts';

it.each([
  '%%Secret%%',
  '%%\n\nSecret.\n\n- Secret\n\n%%',
  '<!-- Secret.\n\nSecret. -->',
  '{# Secret #}',
  '{{/* Secret */}}',
  '{/* Secret\n\nSecret */}',
  '\n[//]: # (Secret)',
  '<span style="display:none">Secret</span>',
  '\n\n<style>.old{display:none}</style>\n\n<div class="old">\n\nSecret.\n\n</div>',
])('keeps no trace of %j', async (hidden) => {
  const document = await read('a.md', `It is $900. ${hidden}\n\nIt is paid monthly.`);
  expect(plains(document)).toEqual(['It is $900.', 'It is paid monthly.']);
  expect(document.text).not.toContain('Secret');
});

it('leaves the same marks alone in code', async () => {
  const source = 'Type `<!-- a -->` or `{{ b }}`.\n\n```\n%% c %%\n<Tab title="d">\n```';
  expect(await read('a.md', source)).toMatchObject({ text: source, warnings: [] });
});

it.each([
  '<Tabs>\n  <TabItem value="ie" label="Ireland">\n    Ten.\n  </TabItem>\n  <TabItem value="Spain">Six.</TabItem>\n</Tabs>',
  '=== "Ireland"\n\n    Ten.\n\n=== "Spain"\n\n    Six.',
  '{% tabs %}\n{% tab title="Ireland" %}\nTen.\n{% endtab %}\n{% tab title="Spain" %}\nSix.\n{% endtab %}\n{% endtabs %}',
  '{{< tabs >}}\n{{% tab "Ireland" %}}\nTen.\n{{% /tab %}}\n{{< tab header="Spain" >}}Six.{{< /tab >}}\n{{< /tabs >}}',
  ':::{tab-item} Ireland\nTen.\n:::\n:::{tab-item} Spain\nSix.\n:::',
])('puts each tab under its own label: %j', async (tabs) => {
  const document = await read('a.md', `# Sick Pay\n\n## Days\n\n${tabs}\n\nCall in.`);
  expect(outlineOf(document)).toEqual(['Days > Ireland | Ten.', 'Days > Spain | Six.', 'Days | Call in.']);
});

it.each([
  '{{ cap }}',
  '{{ page.cap }}',
  '{{< param "cap" >}}',
  '{frontMatter.cap}',
  '{{ $frontmatter.cap }}',
  '{{ page.limits.phone }}',
])('fills in the variable %s', async (variable) => {
  const document = await read('a.md', `---\ncap: $35\nlimits:\n  phone: $35\n---\nYou get ${variable} a month.`);
  expect([...plains(document), ...document.warnings]).toEqual(['You get $35 a month.']);
});

it('shows and names a variable that only the site could fill', async () => {
  const document = await read('a.md', 'You get {{< param "cap" >}} a [month]({{site.url}}/a).');
  expect([...plains(document), ...document.warnings]).toEqual([
    'You get {{ cap }} a month.',
    expect.stringContaining('does not define (cap)'),
  ]);
});

it.each([
  '{% include "caps.md" %}',
  '--8<-- "caps.md"',
  '![[caps.md]]',
  '{{< include "caps.md" >}}',
  '<!--@include: caps.md -->',
])('warns of the text that %s would draw in', async (include) => {
  expect((await read('a.md', `It is $120.\n\n${include}\n\n![[map.png]]`)).warnings).toEqual([
    expect.stringContaining('includes other files (caps.md)'),
  ]);
});

it.each(['- [x] Trains\n- [ ] Gifts', '1. [X] Trains\n\n2. [ ] Gifts'])(
  'leaves an unticked box unticked in %j',
  async (source) => {
    const { clauses, text } = await read('a.md', source);
    expect(clauses.map(({ plain }) => plain)).toEqual(['☑ Trains', '☐ Gifts']);
    expect(text.slice(clauses[1]?.start, clauses[1]?.end)).toBe('[ ] Gifts');
  },
);

it("reads icons and a wiki's links", async () => {
  const source =
    '| Tool | Copy | Data |\n|-|-|-|\n| [[Chat Tools\\|Chat]] | :white_check_mark: | <i class="fa fa-times"></i> |';
  expect(plains(await read('a.md', source)).at(-1)).toBe('Tool: Chat; Copy: ✓; Data: ✗');
});
