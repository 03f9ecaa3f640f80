import type { McpServer } from '@modelcontextprotocol/server';
import { answerWithSources, sourceText } from '../../core/answers/text.ts';
import { today } from '../../core/english/dates.ts';
import type { Document } from '../../core/documents/types.ts';
import { describeFailure, toFailure } from '../../core/errors.ts';
import { sourceUrlOf } from '../../core/library/source-url.ts';
import { categoriesOf } from '../ask-options.ts';
import type { SearchResult } from '../lookup-types.ts';
import { linkedResult, searchPolicies } from '../lookup.ts';
import { describeStanding, listingOf } from './resources.ts';
import { askInput, askOutput, readInput, readOutput, searchInput, searchOutput } from './schemas.ts';
import type { WatchedPath } from './watched-path.ts';

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** About 12,000 tokens, which hosts accept from one call. */
const READ_CHARACTERS = 48_000;
const WHEN_UNSURE = 'To settle it, read these sections with read_policy, or look further with search_policies.';
const MAX_SUGGESTIONS = 5;

type Content = { type: 'text'; text: string }[];

const content = (...paragraphs: (string | null)[]): Content => [
  { type: 'text', text: paragraphs.filter(Boolean).join('\n\n') },
];
const failure = (...reasons: string[]): { isError: true; content: Content } => ({
  isError: true,
  content: content(...reasons),
});

/** The protocol's own handling of an error would drop its remedy. */
function explaining<Args extends unknown[], Output>(
  tool: (...args: Args) => Promise<Output>,
): (...args: Args) => Promise<Output | ReturnType<typeof failure>> {
  return (...args) => tool(...args).catch((error: unknown) => failure(describeFailure(toFailure(error))));
}

export function registerSearch(server: McpServer, docs: WatchedPath): void {
  const passageText = (passage: SearchResult): string =>
    `${sourceText({ ...passage, title: passage.policy, owner: null })}${passage.url ? ` ${passage.url}` : ''}\n${passage.text}`;
  server.registerTool(
    'search_policies',
    {
      title: 'Search the policies',
      description:
        'Find passages of the policies in force, by keyword and by meaning, each with its policy, section and file. ' +
        'They are not graded, and may not answer: to have a question answered or refused, use ask_policies.',
      inputSchema: searchInput,
      outputSchema: searchOutput,
      annotations,
    },
    explaining(async ({ query, limit, asOf = today(), categories: names }, { mcpReq: { signal } }) => {
      const indexing = await docs.current();
      const categories = categoriesOf(names, indexing.versions.documents);
      const readiness = await indexing.ready(signal);
      const searched = readiness.policies ?? { library: await indexing.keywordLibrary(), settings: indexing.settings };
      const passages = await searchPolicies(searched, query, { limit, day: asOf, categories, signal });
      const note = readiness.policies ? null : `Only keywords were searched. ${readiness.excuse}`;
      const texts = passages.length ? passages.map(passageText) : ['No passage was found.'];
      return { content: content(note, ...texts), structuredContent: { passages, note } };
    }),
  );
}

export function registerAsk(server: McpServer, docs: WatchedPath): void {
  server.registerTool(
    'ask_policies',
    {
      title: 'Ask the policies',
      description:
        'Answer a question with the exact clauses of the policies in force, and their sources. ' +
        'The status "refused" means that no clause was found to answer it: say so, and do not guess. ' +
        'With "unsure", the closest clauses may well answer: read them before you say that it is not covered.',
      inputSchema: askInput,
      outputSchema: askOutput,
      annotations,
    },
    explaining(async ({ question, history, asOf, categories: names }, { mcpReq: { signal } }) => {
      const indexing = await docs.current();
      const categories = categoriesOf(names, indexing.versions.documents);
      const readiness = await indexing.ready(signal);
      // Half an index would refuse what the other half answers.
      if (!readiness.policies) return failure(readiness.excuse, 'search_policies and read_policy work meanwhile.');
      const answer = await readiness.policies.ask(question, { history, asOf, categories, signal });
      if (answer.error) return failure(describeFailure(answer.error));
      const result = linkedResult(answer, indexing.settings);
      const urls = new Set(result.citations.flatMap(({ file }) => sourceUrlOf(indexing.settings, file) ?? []));
      return {
        content: content(
          `Status: ${answer.status}${answer.unsure ? ', unsure' : ''}`,
          answerWithSources(answer),
          [...urls].join('\n'),
          answer.unsure ? WHEN_UNSURE : null,
        ),
        structuredContent: { ...result },
      };
    }),
  );
}

/** Where a stretch that starts at `offset` ends: at a line's end, unless one line fills most of it. */
function endOfStretch(text: string, offset: number): number {
  const limit = offset + READ_CHARACTERS;
  if (limit >= text.length) return text.length;
  const lineEnd = text.lastIndexOf('\n', limit - 1) + 1;
  if (lineEnd > offset + READ_CHARACTERS / 2) return lineEnd;
  return /[\uDC00-\uDFFF]/.test(text.charAt(limit)) ? limit - 1 : limit;
}

/** An assistant often has only a policy's title or the end of its path, and not every host lets it read resources. */
function whereToLook(name: string, documents: readonly Document[]): string {
  const sought = name.toLowerCase().replace(/^.*[\\/]/, '');
  const likely = documents.filter(({ file, title }) => sought && `${file}\n${title}`.toLowerCase().includes(sought));
  if (!likely.length) return 'policies://list and search_policies name its files.';
  const files = likely.slice(0, MAX_SUGGESTIONS).map(({ file }) => JSON.stringify(file));
  return `Try ${files.join(' or ')}.`;
}

export function registerRead(server: McpServer, docs: WatchedPath): void {
  server.registerTool(
    'read_policy',
    {
      title: 'Read a policy',
      description:
        'Read one policy, by the file that a passage, a citation or policies://list names. ' +
        'It says whether that version is in force. A long policy comes in stretches.',
      inputSchema: readInput,
      outputSchema: readOutput,
      annotations,
    },
    explaining(async ({ file, offset }) => {
      const catalogue = await docs.current();
      const { versions } = catalogue;
      const document = versions.get(file);
      if (!document) return failure(`The library has no such file. ${whereToLook(file, versions.documents)}`);
      if (offset > document.text.length) return failure(`The policy has only ${document.text.length} characters.`);
      const end = endOfStretch(document.text, offset);
      const text = document.text.slice(offset, end);
      const nextOffset = end < document.text.length ? end : null;
      return {
        content: content(
          `${file}: ${describeStanding(document, catalogue)}`,
          text,
          nextOffset === null ? null : `The policy goes on. Call again with offset ${nextOffset}.`,
        ),
        structuredContent: { ...listingOf(document, catalogue), text, nextOffset },
      };
    }),
  );
}
