import { ProvisoError } from '../core/errors.ts';
import { unlockPack } from '../core/packs/lock.ts';

const VARIABLE = 'PROVISO_PASSPHRASE';
/** Anyone can copy a locked site and guess at leisure. At age's cost for each guess, this many take centuries. */
const MIN_GUESSES = 1e12;
const CHOOSE = 'Use five or more words picked at random, such as a password manager makes.';

/** The passphrase to lock a site with, if one is set. `known` are words that a guesser would try, such as its title. */
export async function passphraseToLock(known: readonly string[] = []): Promise<string | undefined> {
  const passphrase = process.env[VARIABLE];
  if (passphrase === undefined) return undefined;
  // A secret that a workflow lacks arrives empty, and must not open the site to everyone.
  if (!passphrase.trim())
    throw new ProvisoError('usage', `${VARIABLE} is set, but empty.`, `${CHOOSE} Unset it for an open site.`);
  const [{ ZxcvbnFactory }, common, english] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
    import('@zxcvbn-ts/language-en'),
  ]);
  const estimator = new ZxcvbnFactory({
    dictionary: { ...common.dictionary, ...english.dictionary },
    graphs: common.adjacencyGraphs,
  });
  const words = ['proviso', ...known.flatMap((text) => [text, ...text.split(/\W+/)])];
  if (estimator.check(passphrase.trim(), words).guesses >= MIN_GUESSES) return passphrase;
  throw new ProvisoError('usage', `The passphrase in ${VARIABLE} is too easy to guess.`, CHOOSE);
}

export async function unlocked(bytes: Uint8Array, path: string): Promise<Uint8Array> {
  const passphrase = process.env[VARIABLE];
  const opened = passphrase ? await unlockPack(bytes, { passphrase }) : undefined;
  if (opened) return opened.pack;
  const problem = passphrase ? `${VARIABLE} does not unlock ${path}.` : `${path} is locked.`;
  throw new ProvisoError('unreadable', problem, `Set ${VARIABLE} to the passphrase that it was published with.`);
}
