import { toFailure } from '../../core/errors.ts';
import type { Site } from '../../core/packs/site.ts';
import { Database } from '../library/database.ts';
import { WorkerReader } from '../library/reader.ts';
import { MemoryStore, type Store } from '../library/store.ts';
import { ModelService } from '../models/model-service.ts';
import { nameOnSite } from '../site-names.ts';
import { SiteFiles } from '../site/site-files.ts';
import { Engine } from './engine.ts';
import type { Access } from './pack-lock.ts';
import { Notices, type EnginePatch } from './state.ts';

/** With no core to spare, starting the models would slow the reading of the library, which search waits for. */
const FEW_CORES = 2;

async function openStore(siteUrl: string, notices: Notices, onCleared: () => void): Promise<Store> {
  const database = new Database(nameOnSite(siteUrl, 'library'), onCleared);
  try {
    await database.identity();
    return database;
  } catch (error) {
    const failure = toFailure(error);
    const message = `${failure.message} Documents and threads are kept in memory, and will not be saved when this tab closes.`;
    notices.set('storage', { ...failure, message });
    return new MemoryStore();
  }
}

/** What the page tells the engine as it starts it. */
export interface Surroundings {
  siteUrl: string;
  site: Site;
  cores: number;
  /** Whether the site's service worker answers this page's requests. */
  isControlled: boolean;
  access: Access;
}

export async function startEngine(
  { siteUrl, site, access, ...page }: Surroundings,
  tell: (patch: EnginePatch) => void,
): Promise<Engine> {
  const files = new SiteFiles(siteUrl, site);
  const notices = new Notices((notices) => tell({ notices }));
  const text = access.isShutOut ? undefined : site.pack?.pieces?.document;
  let onRead = (): void => {};
  const reading = new Promise<void>((resolve) => (onRead = resolve));
  const precedence = Promise.allSettled([text && files.load(text), page.cores <= FEW_CORES && reading]);
  const models = new ModelService(files, { ...page, precedence }, (models) => tell({ models }));
  void models.load();
  const store = await openStore(siteUrl, notices, () => void engine.refresh());
  const engine: Engine = new Engine({
    files,
    models,
    store,
    notices,
    tell,
    access,
    newReader: () => new WorkerReader(),
  });
  void engine.sync().then(onRead);
  return engine;
}
