import { embeddedText } from '../documents/chunks.ts';
import { PARSER_VERSION } from '../formats/parser-version.ts';
import type { Document } from '../documents/types.ts';
import { hashOf } from '../hash.ts';
import type { Entry } from '../library/entry.ts';
import { EMBEDDER } from '../models/manifest.ts';
import { DIMENSIONS } from '../models/vectors.ts';

/** All that is worked out from a file, as a pack keeps it. docs/stored-formats.md is the reference. */
export interface IndexedDocument {
  file: string;
  /** Of the original bytes. */
  hash: string;
  parser: number;
  embedder: string;
  /** A `Document` as JSON, whose shape belongs to `parser`. JSON is also quicker to load than a structured clone. */
  document: string;
  /** A row for each chunk: the start of its text's hash, then its vector in 16 bits a dimension. */
  vectors: Uint8Array;
}

export const KEY_BYTES = 8;
export const ROW_BYTES = KEY_BYTES + DIMENSIONS * Int16Array.BYTES_PER_ELEMENT;
/** Rounding moves a cosine by about 0.00001, far less than two runtimes differ by. */
export const SCALE = 32_767;

const keyOf = (text: string): bigint => BigInt(`0x${hashOf(text).slice(0, 2 * KEY_BYTES)}`);
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function readRows(rows: Uint8Array): Float32Array {
  const view = viewOf(rows);
  const vectors = new Float32Array(Math.floor(rows.length / ROW_BYTES) * DIMENSIONS);
  for (let at = KEY_BYTES, to = 0; to < vectors.length; at += ROW_BYTES) {
    for (let i = 0; i < DIMENSIONS; i++) vectors[to++] = view.getInt16(at + 2 * i, true) / SCALE;
  }
  return vectors;
}

/** One curly quote would have a browser store the whole string in two bytes a character. */
function narrowJson(document: Document): string {
  return JSON.stringify(document).replace(
    /[\u0100-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function toIndexed({ document, vectors }: Entry, hash: string): IndexedDocument {
  const rows = new Uint8Array(document.chunks.length * ROW_BYTES);
  const view = viewOf(rows);
  document.chunks.forEach((chunk, row) => {
    view.setBigUint64(row * ROW_BYTES, keyOf(embeddedText(document, chunk)));
    for (let i = 0; i < DIMENSIONS; i++) {
      const level = Math.round((vectors[row * DIMENSIONS + i] ?? 0) * SCALE);
      view.setInt16(row * ROW_BYTES + KEY_BYTES + 2 * i, level, true);
    }
  });
  const { file } = document;
  return {
    file,
    hash,
    parser: PARSER_VERSION,
    embedder: EMBEDDER.id,
    document: narrowJson(document),
    vectors: rows,
  };
}

/** Whether this release would have made the same of the original. If not, the original must be read again. */
export function isCurrent({ parser, embedder }: IndexedDocument): boolean {
  return parser === PARSER_VERSION && embedder === EMBEDDER.id;
}

/** Only for one that `isCurrent`. */
export function toEntry({ document, vectors }: IndexedDocument): Entry {
  return { document: JSON.parse(document) as Document, vectors: readRows(vectors) };
}

export type Rows = Pick<IndexedDocument, 'embedder' | 'vectors'>;

/** Finds a text's vector among stored rows, whichever parser cut the chunks. Another embedder's are of no use. */
export function vectorFinder(sources: readonly Rows[]): (text: string) => Float32Array | undefined {
  const rows = new Map<bigint, Uint8Array>();
  for (const { vectors } of sources.filter(({ embedder }) => embedder === EMBEDDER.id)) {
    for (let at = 0; at + ROW_BYTES <= vectors.length; at += ROW_BYTES) {
      rows.set(viewOf(vectors).getBigUint64(at), vectors.subarray(at, at + ROW_BYTES));
    }
  }
  return (text) => {
    const row = rows.size ? rows.get(keyOf(text)) : undefined;
    return row && readRows(row);
  };
}
