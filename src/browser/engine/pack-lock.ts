import { ProvisoError } from '../../core/errors.ts';
import { unlockPack, type Keys } from '../../core/packs/lock.ts';

/** What stands between this device and the publisher's policies. */
export type Lock = 'passphrase' | 'sign-in';

/** What the page knows of its right to the publisher's policies. */
export interface Access {
  keys?: Keys;
  /** Whether the host refused this device when it was last reached. */
  isShutOut: boolean;
}

const LOCKED: Record<Lock, ProvisoError> = {
  passphrase: new ProvisoError('usage', 'The published policies are locked.', 'Enter the passphrase, then ask again.'),
  'sign-in': new ProvisoError('usage', 'The published policies are locked.', 'Sign in, then ask again.'),
};

/** Gives out the site's pack only while the device may have it. */
export class PackLock {
  constructor(
    private readonly needsPassphrase: boolean,
    public access: Access = { isShutOut: false },
  ) {}

  get lock(): Lock | null {
    if (this.access.isShutOut) return 'sign-in';
    return this.needsPassphrase && !this.access.keys ? 'passphrase' : null;
  }

  /** Why a question about the published policies cannot be answered, if it is for a lock. */
  get failure(): ProvisoError | undefined {
    return this.lock ? LOCKED[this.lock] : undefined;
  }

  async open(load: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const { access, failure } = this;
    if (failure) throw failure;
    const bytes = await load();
    if (!this.needsPassphrase || !access.keys) return bytes;
    const { pack, fileKey } = (await unlockPack(bytes, access.keys)) ?? {};
    // Keys that do not fit are dropped, since each try is slow.
    access.keys = pack && { ...access.keys, fileKey };
    if (pack) return pack;
    throw LOCKED.passphrase;
  }
}
