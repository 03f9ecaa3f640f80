// A locked pack is a pack in the age format (https://age-encryption.org), under a passphrase. `age --decrypt` opens it.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { strFromU8 } from 'fflate';
import { ProvisoError } from '../errors.ts';

export const LOCKED_EXTENSION = '.age';
const OPENING = 'age-encryption.org/v1\n';

/** What opens a locked pack. */
export interface Keys {
  passphrase: string;
  /** Of one pack alone, in hexadecimal. It spares the second or more that a passphrase is made to cost. */
  fileKey?: string;
}

/** A pasted passphrase often has a space at its end, and systems differ in how they write an accent. */
const tidied = (passphrase: string): string => passphrase.trim().normalize();

export function isLocked(opening: Uint8Array): boolean {
  return strFromU8(opening.subarray(0, OPENING.length), true) === OPENING;
}

export async function lockPack(pack: Uint8Array, passphrase: string): Promise<Uint8Array> {
  const encrypter = new (await import('age-encryption')).Encrypter();
  encrypter.setPassphrase(tidied(passphrase));
  return encrypter.encrypt(pack);
}

/** Gives nothing if the keys do not fit. */
export async function unlockPack(
  locked: Uint8Array,
  { passphrase, fileKey }: Keys,
): Promise<{ pack: Uint8Array; fileKey: string } | undefined> {
  const { Decrypter } = await import('age-encryption');
  async function openWith(key: Uint8Array): Promise<{ pack: Uint8Array; fileKey: string }> {
    const decrypter = new Decrypter();
    decrypter.addIdentity({ unwrapFileKey: () => key });
    return { pack: await decrypter.decrypt(locked), fileKey: bytesToHex(key) };
  }
  try {
    if (fileKey) return await openWith(hexToBytes(fileKey));
  } catch {
    // It was an earlier release's.
  }
  try {
    const decrypter = new Decrypter();
    decrypter.addPassphrase(tidied(passphrase));
    return await openWith(await decrypter.decryptHeader(locked));
  } catch (error) {
    const { message } = error as Error;
    if (message.includes('no identity matched')) return undefined;
    throw new ProvisoError(
      'unreadable',
      `The pack could not be unlocked (${message}).`,
      'Try again, or get another copy.',
    );
  }
}
