// In the browser's database a vector takes eight bits a dimension, since in sixteen it is most of what a short chunk costs.
import { DIMENSIONS, dot } from '../../core/models/vectors.ts';
import { KEY_BYTES, ROW_BYTES, SCALE, type IndexedDocument } from '../../core/packs/indexed-document.ts';

type NarrowDocument = Omit<IndexedDocument, 'vectors'> & { narrowVectors: Uint8Array };

/** Version 1 of the database stored an indexed document as it is, and such a one stays until its file changes. */
export type StoredDocument = IndexedDocument | NarrowDocument;

const NARROW_ROW_BYTES = KEY_BYTES + DIMENSIONS;
/** A row's largest value becomes this. Rounding then moves a cosine by about 0.0004. */
const NARROW_SCALE = 127;

type Levels = Int8Array | Int16Array;

/** Copies each row's key, and gives its values to `rescale` with the place for their new form. */
function convert(rows: Uint8Array, from: number, to: number, rescale: (from: Levels, to: Levels) => void): Uint8Array {
  const [source, count] = [new Uint8Array(rows), Math.floor(rows.length / from)];
  const converted = new Uint8Array(count * to);
  const levels = ({ buffer }: Uint8Array, row: number, width: number): Levels =>
    new (width === ROW_BYTES ? Int16Array : Int8Array)(buffer as ArrayBuffer, row * width + KEY_BYTES, DIMENSIONS);
  for (let row = 0; row < count; row++) {
    converted.set(source.subarray(row * from, row * from + KEY_BYTES), row * to);
    rescale(levels(source, row, from), levels(converted, row, to));
  }
  return converted;
}

function multiply(from: Levels, to: Levels, factor: number): void {
  for (let i = 0; i < DIMENSIONS; i++) to[i] = Math.round((from[i] as number) * factor);
}

export function toStored({ vectors, ...rest }: IndexedDocument): StoredDocument {
  const narrowVectors = convert(vectors, ROW_BYTES, NARROW_ROW_BYTES, (from, to) =>
    multiply(from, to, NARROW_SCALE / (Math.max(Math.max(...from), -Math.min(...from)) || 1)),
  );
  return { ...rest, narrowVectors };
}

const isNarrow = (stored: StoredDocument): stored is NarrowDocument =>
  ArrayBuffer.isView((stored as NarrowDocument).narrowVectors);

/** A vector has unit length, which gives back the scale that it lost. A damaged record is passed on, to be made again. */
export function fromStored(stored: StoredDocument): IndexedDocument {
  if (!isNarrow(stored)) return stored;
  const { narrowVectors, ...rest } = stored;
  const vectors = convert(narrowVectors, NARROW_ROW_BYTES, ROW_BYTES, (from, to) =>
    multiply(from, to, SCALE / (Math.sqrt(dot(from, from)) || 1)),
  );
  return { ...rest, vectors };
}
