import { expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { findVerbatim } from './verbatim.ts';

const RULES = parseMarkdown(
  'kitei.md',
  '# 就業規則\n\n## 出張\n\n宿泊費は一万円まで。タクシーは事前に承認を得る。\n\n## 在宅勤務\n\nテレワークは週3日まで。\n',
);
const found = (message: string) =>
  findVerbatim(message, [RULES]).flatMap(({ clauses }) => clauses.map((at) => RULES.clauses[at].plain));

it.each([
  ['タクシー', ['タクシーは事前に承認を得る。']],
  ['ﾀｸｼｰ？', ['タクシーは事前に承認を得る。']],
  ['出張　宿泊費', ['宿泊費は一万円まで。']],
  ['在宅勤務', ['テレワークは週3日まで。']],
  ['退職金', []],
  ['3', []],
])('%s finds only the clauses that hold it', (message, clauses) => {
  expect(found(message)).toEqual(clauses);
});
