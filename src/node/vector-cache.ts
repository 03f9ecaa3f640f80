import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { VectorCache } from '../core/library/entry.ts';
import { EMBEDDER } from '../core/models/manifest.ts';
import { DIMENSIONS, dot } from '../core/models/vectors.ts';

const KEY_BYTES = 16;
const RECORD_BYTES = KEY_BYTES + DIMENSIONS * Float32Array.BYTES_PER_ELEMENT;

/**
 * Vectors on disk by the hash of their text, in 256 files that are read only when needed. Each new
 * vector is appended at once, so an interrupted run keeps its work and two runs can share the folder.
 */
export class DiskVectorCache implements VectorCache {
  private readonly shards = new Map<string, Map<string, Float32Array>>();
  private readonly folder: string;
  private isWritable = true;

  constructor(
    cacheFolder: string,
    private readonly warn: (message: string) => void,
  ) {
    this.folder = join(cacheFolder, 'vectors', EMBEDDER.id);
  }

  get(text: string): Float32Array | undefined {
    const key = keyOf(text);
    return this.shard(key).get(key);
  }

  set(text: string, vector: Float32Array): void {
    const key = keyOf(text);
    this.shard(key).set(key, vector);
    if (!this.isWritable) return;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      appendFileSync(this.pathOf(key), Buffer.concat([Buffer.from(key, 'hex'), Buffer.from(vector.slice().buffer)]));
    } catch {
      this.isWritable = false;
      this.warn(
        `Cannot write to ${this.folder}, so the next run will index again. Set PROVISO_CACHE to a writable folder.`,
      );
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key.slice(0, 2)}.bin`);
  }

  private shard(key: string): Map<string, Float32Array> {
    const path = this.pathOf(key);
    const shard = this.shards.get(path) ?? readShard(path);
    this.shards.set(path, shard);
    return shard;
  }
}

function keyOf(text: string): string {
  return createHash('sha256').update(text).digest().toString('hex', 0, KEY_BYTES);
}

function readShard(path: string): Map<string, Float32Array> {
  const shard = new Map<string, Float32Array>();
  try {
    const bytes = readFileSync(path);
    const whole = bytes.length - (bytes.length % RECORD_BYTES);
    for (let at = 0; at < whole; at += RECORD_BYTES) {
      const vector = new Float32Array(Uint8Array.prototype.slice.call(bytes, at + KEY_BYTES, at + RECORD_BYTES).buffer);
      const isIntact = Math.abs(dot(vector, vector) - 1) < 1e-3;
      if (isIntact) shard.set(bytes.toString('hex', at, at + KEY_BYTES), vector);
    }
    // A write that was cut short would misalign every later record.
    if (whole < bytes.length) truncateSync(path, whole);
  } catch {
    // A missing or unreadable file is an empty cache.
  }
  return shard;
}
