import { bytesToHex } from '@noble/hashes/utils.js';
import { hashOf } from '../core/hash.ts';

/** As `hashOf`, but ten times quicker wherever the browser offers its own. */
export async function digestOf(bytes: Uint8Array): Promise<string> {
  if (!crypto.subtle) return hashOf(bytes);
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)));
}

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export function blobOf(bytes: Uint8Array, type?: string): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}
