import { readDocument } from '../src/core/formats/read.ts';
import type { Entry } from '../src/core/library/entry.ts';
import { NO_SETTINGS } from '../src/core/library/settings.ts';
import { DIMENSIONS, normalise, rowOf } from '../src/core/models/vectors.ts';
import { toIndexed } from '../src/core/packs/indexed-document.ts';
import { writePack, type PackedDocument } from '../src/core/packs/pack.ts';
import { sha256 } from '../src/node/models/download.ts';

/** One long word in this many is changed, so that the vocabulary grows with the library. */
const VARIED_EVERY = 25;
const NOISE = 0.02;

export interface LargeLibrary {
  pack: Uint8Array;
  texts: { file: string; text: string }[];
  /** For the baseline, which cuts its own chunks. */
  realVectors: number[][];
  chunks: number;
}

function seededRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** With a title and an ID of its own, so that every copy is a policy in force. */
function varied({ document }: Entry, copy: number, random: () => number): string {
  const mark = [...copy.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('');
  const body = document.text
    .slice(document.clauses[0]?.start)
    .replace(/\b[a-z]{7,}\b/g, (word) => (random() * VARIED_EVERY < 1 ? word + mark : word));
  return `---\ntitle: ${JSON.stringify(`${document.title} (site x${mark})`)}\ndocument_id: x${mark}${sha256(Buffer.from(document.file)).slice(0, 6)}\n---\n\n${body}`;
}

/** Multiplies real documents, with varied text and perturbed vectors, until there are `size` chunks. */
export async function multiply(entries: readonly Entry[], size: number): Promise<LargeLibrary> {
  const random = seededRandom();
  const documents: PackedDocument[] = [];
  const texts: LargeLibrary['texts'] = [];
  let chunks = 0;
  for (let at = 0; chunks < size; at++) {
    const [source, copy] = [entries[at % entries.length] as Entry, Math.floor(at / entries.length)];
    const [file, text] = [`site-${copy}/${source.document.file}.md`, varied(source, copy, random)];
    const original = Buffer.from(text);
    const document = await readDocument({ file, bytes: original });
    const vectors = new Float32Array(document.chunks.length * DIMENSIONS);
    for (const row of document.chunks.keys()) {
      const real = rowOf(source.vectors, row % source.document.chunks.length);
      vectors.set(normalise(real.map((value) => value + NOISE * (random() - 0.5))), row * DIMENSIONS);
    }
    documents.push({ ...toIndexed({ document, vectors }, sha256(original)), original });
    texts.push({ file, text });
    chunks += document.chunks.length;
  }
  const pack = writePack({ createdAt: new Date().toISOString(), settings: NO_SETTINGS, unreadFiles: [], documents });
  const realVectors = entries.slice(0, 200).map(({ vectors }) => [...rowOf(vectors, 0)]);
  return { pack, texts, realVectors, chunks };
}
