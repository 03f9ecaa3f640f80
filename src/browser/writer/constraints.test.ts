// What WebLLM is sent to constrain a reply, run through the xgrammar that it bundles.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction, constants } from 'node:vm';
import type * as XGrammar from '@mlc-ai/web-xgrammar';
import { expect, test } from 'vitest';
import type { ChatRequest } from '../../core/writing/chat.ts';
import { WEB_MODELS } from '../../core/writing/hosting.ts';
import { buildPrompt } from '../../core/writing/prompt.ts';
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

async function accepted(request: ChatRequest, replies: string[]) {
  const { grammar } = requestOf(request, WEB_MODELS[0]!).response_format!;
  const { Grammar, Testings } = xgrammar;
  const compiled = await Grammar.fromEBNF(grammar!);
  const verdicts = [];
  for (const reply of replies) verdicts.push(await Testings.isGrammarAcceptString(compiled, reply));
  return replies.filter((_, at) => verdicts[at]);
}

test('this is the version that WebLLM was built with', () => {
  expect(manifestOf('web-xgrammar').version).toBe(manifestOf('web-llm').devDependencies['@mlc-ai/web-xgrammar']);
});

function requestFor(question: string) {
  const passages = [1, 2].map((number) => ({ number, excerpt: EXCERPT }));
  const brief = { question, parts: [question], unanswered: [], passages, quoted: passages, turns: [], confidence: 1 };
  return buildPrompt(brief, 4096).request;
}

test('the grammar takes up to three quotations, each citing a passage of the prompt', async () => {
  const good = [
    '"You get 25 days." [1]',
    '"U.S. food, drink etc. (e.g. Tea) is paid. Ask for "the form"." [1]',
    '"It costs €2.50 a day." [1][2] "Ask at hr.example.org" [2]',
  ];
  const bad = ['"You get 25 days."', '"You get 25 days." [3]', 'It is paid [1].', Array(4).fill(good[0]).join(' ')];
  expect(await accepted(requestFor('How much leave do I get?'), [...good, ...bad])).toEqual(good);
});

test('the grammar opens with a yes or no where the question wants one', async () => {
  const replies = ['Yes. "It is paid." [1]', 'No. "It is paid." [1]', '"It is paid." [1]'];
  expect(await accepted(requestFor('Is leave paid?'), replies)).toEqual(replies.slice(0, 2));
});
