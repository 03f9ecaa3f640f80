// `npm run bench`. docs/performance.md gives the method and the figures.
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { readQuestions } from '../eval/questions.ts';
import { describeFailure, toFailure } from '../src/core/errors.ts';
import { searchWords } from '../src/core/library/word-search.ts';
import { noPositionals, parseFlags, usageError } from '../src/node/cli/command.ts';
import { print, printJson, showProgress, warn } from '../src/node/cli/terminal.ts';
import { readWithOriginals } from '../src/node/collection.ts';
import { openCollection } from '../src/node/open.ts';
import { hostSite } from '../tests/support/host.ts';
import setup from '../tests/support/page-setup.ts';
import { emptySite, publishedSite } from '../tests/support/sites.ts';
import { baselineSite } from './baseline-site.ts';
import { baseline, proviso } from './contestants.ts';
import { baselineFirstVisit, pagefindFirstVisit, provisoFirstVisit } from './first-visit.ts';
import { multiply } from './large-library.ts';
import { measure, measureAtScale, WARM_UP, wordsIn, type Workload } from './measure.ts';
import { disagreements, measureNative } from './native.ts';
import { keywordOf, pagefindSite } from './pagefind-site.ts';
import { comparison, firstVisits, scaling } from './report.ts';
import { claimCores } from './session.ts';
import { LINK } from './slow-link.ts';
import { evenSample, inTurn } from './statistics.ts';

const FLAGS = {
  docs: { type: 'string', default: 'data' },
  questions: { type: 'string', default: 'eval/questions/easy.jsonl' },
  limit: { type: 'string', default: '20' },
  chunks: { type: 'string', default: '10000' },
  agreement: { type: 'boolean' },
  scale: { type: 'boolean' },
  sizes: { type: 'string', default: '5000,50000' },
  cores: { type: 'string' },
} as const;

function countOf(text: string, flag: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw usageError(`${flag} must be a whole number above 0.`);
}

async function run(workFolder: string): Promise<void> {
  const { values, positionals } = parseFlags(process.argv.slice(2), FLAGS);
  noPositionals(positionals);
  const [limit, chunks] = [countOf(values.limit, '--limit'), countOf(values.chunks, '--chunks')];
  const scales = values.sizes.split(',').map((size) => countOf(size, '--sizes'));
  const cores = values.cores ? countOf(values.cores, '--cores') : availableParallelism();
  if (values.cores) claimCores(cores);
  const exam = readQuestions(values.questions);
  // The baseline has no threads.
  const questions = evenSample(
    exam.filter(({ history }) => !history.length),
    limit,
  ).map(({ question }) => question);
  if (!questions.length) throw usageError(`${values.questions} holds no question without a history.`);
  await setup();
  const collection = await readWithOriginals(values.docs, warn);
  const policies = await openCollection(collection, { onProgress: showProgress });
  const { files } = collection;
  const entries = files.flatMap(({ file }) => policies.library.get(file) ?? []);
  const workload = async (size: number): Promise<Workload> => ({
    files,
    questions,
    workFolder,
    large: await multiply(entries, size),
  });
  const setting = { cores, words: wordsIn(files), questions: questions.length };
  print(`${files.length} documents, ${setting.words} words, ${questions.length} questions, ${setting.cores} cores`);

  const host = await hostSite(await emptySite());
  const ours = proviso(host.url, join(workFolder, 'large.proviso'));
  try {
    if (values.scale) {
      const sizes = await inTurn(scales, async (size) => measureAtScale(ours, await workload(size)));
      return printJson({ ...setting, sizes, growth: scaling(sizes) });
    }
    const work = await workload(chunks);
    let differing: string[] | undefined;
    warn('Measuring Proviso…');
    const own = await measure(ours, work, async (page) => {
      if (values.agreement) differing = await disagreements(page, policies, exam);
    });
    warn('Measuring the baseline…');
    const tutorial = await baselineSite(workFolder);
    host.sites.set('/baseline/', tutorial);
    const other = await measure(baseline(`${host.origin}/baseline/`), work, async (page) => {
      tutorial.set('snapshot.json', Buffer.from(await page.evaluate(() => window.baseline('snapshot', undefined))));
    });
    warn(`Measuring first visits, at ${LINK.megabits} Mbit/s and ${LINK.milliseconds} ms…`);
    // Both searches must have something to show.
    const question = questions.find((text) => searchWords(policies.library.versions, text).length) ?? WARM_UP;
    const documents = files.map(({ document }) => document);
    const cold = {
      proviso: await provisoFirstVisit(await publishedSite(values.docs), question, workFolder),
      pagefind: await pagefindFirstVisit(await pagefindSite(documents, keywordOf(question, documents)), workFolder),
      baseline: await baselineFirstVisit(tutorial, question, workFolder),
    };
    const native = await measureNative(policies, files, questions);
    const ratios = { ...comparison(other, own, native), ...firstVisits(cold) };
    const agreement = differing && { questions: exam.length, differing };
    if (differing) print(`The page and the command line agree on ${exam.length - differing.length} of ${exam.length}.`);
    printJson({
      ...setting,
      chunks: work.large.chunks,
      baseline: other,
      proviso: own,
      native,
      cold,
      agreement,
      ratios,
    });
  } finally {
    await host.close();
  }
}

const workFolder = await mkdtemp(join(tmpdir(), 'proviso-bench-'));
try {
  await run(workFolder);
} catch (error) {
  const failure = toFailure(error);
  warn(describeFailure(failure));
  process.exitCode = failure.code === 'usage' ? 2 : 1;
} finally {
  await rm(workFolder, { recursive: true, force: true, maxRetries: 5 });
}
