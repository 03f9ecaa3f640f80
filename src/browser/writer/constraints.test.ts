// What WebLLM is sent to constrain a reply, run through the xgrammar that it bundles.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction, constants } from 'node:vm';
import type * as XGrammar from '@mlc-ai/web-xgrammar';
import { expect, test } from 'vitest';
import type { ChatModel, ChatRequest } from '../../core/writing/chat.ts';
import { WEB_MODELS } from '../../core/writing/hosting.ts';
import { buildPrompt } from '../../core/writing/prompt.ts';
import { review, rewrite } from '../../core/writing/second-opinion.ts';
import { excerptFrom } from '../../core/writing/test-evidence.ts';
import { requestOf } from './webllm-session.ts';

const require = createRequire(import.meta.url);
const manifestOf = (name: string) => JSON.parse(readFileSync(`node_modules/@mlc-ai/${name}/package.json`, 'utf8'));

// It is a CommonJS file in a package that declares itself a module, so Node can neither import nor require it.
const path = require.resolve('@mlc-ai/web-xgrammar');
const xgrammar = {} as typeof XGrammar;
compileFunction(readFileSync(path, 'utf8'), ['exports', 'module', 'require', '__filename', '__dirname'], {
  importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
})(xgrammar, {}, require, path, dirname(path));

const EXCERPT = excerptFrom('You get 25 days of leave. It is paid.');
const ASKING = { part: 'How much leave do I get?', context: '' };

async function accepted(request: ChatRequest, replies: string[]) {
  const { grammar, schema } = requestOf(request, WEB_MODELS[0]!).response_format!;
  const { Grammar, Testings } = xgrammar;
  const compiled = await (grammar ? Grammar.fromEBNF(grammar) : Grammar.fromJSONSchema(schema!));
  const verdicts = [];
  for (const reply of replies) verdicts.push(await Testings.isGrammarAcceptString(compiled, reply));
  return replies.filter((_, at) => verdicts[at]);
}

async function requestIn(asking: (model: ChatModel) => Promise<unknown>) {
  const requests: ChatRequest[] = [];
  await asking({
    prepare: async () => ({ name: 'fake', windowTokens: 4096 }),
    async *complete(request) {
      requests.push(request);
      yield { text: '' };
    },
  });
  return requests[0]!;
}

test('this is the version that WebLLM was built with', () => {
  expect(manifestOf('web-xgrammar').version).toBe(manifestOf('web-llm').devDependencies['@mlc-ai/web-xgrammar']);
});

test('the grammar takes up to three sentences, each citing a passage of the prompt', async () => {
  const passages = [1, 2].map((number) => ({ number, excerpt: EXCERPT, isQuoted: true }));
  const brief = { question: ASKING.part, parts: [ASKING.part], unanswered: [], passages, turns: [] };
  const good = ['You get 25 days [1].', 'It costs €2.50 a day.[1][2] Ask at hr.example.org [2].'];
  const bad = ['You get 25 days.', 'You get 25 days [3].', '- It is paid [1].', Array(4).fill(good[0]).join(' ')];
  expect(await accepted(buildPrompt(brief, 3000, 4096).request, [...good, ...bad])).toEqual(good);
});

test('the schema for rewriting takes three variants and an answer, and limits no length', async () => {
  const request = await requestIn((model) => rewrite(model, ASKING, {}));
  const good = JSON.stringify({ variants: ['A?', 'B?', 'C?'], answer: 'Long. '.repeat(40) });
  expect(await accepted(request, [good, '{"variants": ["A?"], "answer": "D."}'])).toEqual([good]);
});

test('the schema for the second grade takes a yes or a no, and a clause that exists', async () => {
  const request = await requestIn((model) => review(model, ASKING, [EXCERPT], 4096, {}));
  const good = ['{"answers": "yes", "clause": 2}', '{"answers": "no", "clause": 0}'];
  const bad = ['{"answers": "yes", "clause": 3}', '{"answers": "maybe", "clause": 0}'];
  expect(await accepted(request, [...good, ...bad])).toEqual(good);
});
