// All that the page knows of the engine. Everything here is plain data, safe to pass between threads.
import type { AskOptions } from '../core/answers/options.ts';
import type { Answer } from '../core/answers/types.ts';
import type { Finding } from '../core/audit/types.ts';
import type { FailedFile } from '../core/formats/expand.ts';
import type { Document, Metadata } from '../core/documents/types.ts';
import type { Failure } from '../core/errors.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import type { SearchResult, SearchScope } from '../core/library/word-search.ts';
import type { LoggedRelease } from '../core/packs/change-log.ts';
import type { Change, Correction, Corrections, PolicySummary } from '../core/versions/types.ts';
import type { Lock } from './engine/pack-lock.ts';
import type { Edit } from './library/edits.ts';
import type { Thread, Turn } from './thread-types.ts';

export type { Thread, Turn };

export type Provenance = 'publisher' | 'user';

export interface DocumentSummary extends Metadata {
  file: string;
  provenance: Provenance;
  /** Of the original bytes. An old answer's source has changed when this has. */
  hash: string;
  chunkCount: number;
  /** The user's, and answering in place of the publisher's of the same name. */
  hidesPublished: boolean;
  /** The site has only what was read from the file. */
  isTranscript?: true;
  warnings: string[];
}

/** How far the recognition of one file's scanned pages has come. */
export interface ScanProgress {
  file: string;
  donePages: number;
  totalPages: number;
}

export interface EngineState {
  models:
    | { phase: 'loading'; loadedBytes: number; totalBytes: number }
    | { phase: 'ready' }
    | { phase: 'failed'; failure: Failure };
  /** False until the stored documents have been read. */
  isLibraryOpen: boolean;
  /** A large library answers by meaning alone for its first seconds, until this is true. */
  hasKeywords: boolean;
  /** By file name. A document of the user's hides the publisher's of the same name. */
  documents: DocumentSummary[];
  /** The same files, grouped into policies, as they stand today. */
  policies: PolicySummary[];
  /** The user's own, which overrule the publisher's. */
  corrections: Corrections;
  /** The user's files that could not be read, until they are mended or forgotten. */
  unread: FailedFile[];
  /** Which of the documents are the site's fictional samples. */
  sampleFiles: string[];
  /** The chunks are those of all the files being added; the total grows while they are being read. */
  indexing: {
    file: string;
    doneChunks: number;
    totalChunks: number;
    isReindexing?: boolean;
    scan?: ScanProgress;
  } | null;
  /** What an addition would overwrite. It waits until `decide` is called. */
  clashes: Clash[] | null;
  /** The latest addition that an earlier page began and this one finished. */
  resumed: AddReport | null;
  publisher: PublisherSettings;
  /** When the site's pack was made, in ISO 8601. Null on a site that has none. */
  publishedAt: string | null;
  /** What the site's releases changed, newest first. */
  changeLog: LoggedRelease[];
  /** What keeps the publisher's documents out of the library, if anything does. */
  lock: Lock | null;
  /** `ready` only while every file is stored; `unavailable` on plain HTTP, or after a failure that `notices` names. */
  offline: 'preparing' | 'ready' | 'unavailable';
  /** A newer site is stored whole, and `applyUpdate` will open it. */
  hasUpdate: boolean;
  /** This tab or another erased everything. The client is dead until the page is loaded again. */
  isErased: boolean;
  /** Trouble that the reader should know of, such as storage being unavailable. */
  notices: Failure[];
}

export interface IncomingFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  content: Blob;
  /** The name of the chosen folder, which is no part of the path unless two files must be kept apart. */
  folder?: string;
}

export interface Clash {
  /**
   * `own` and `published`: a different document has the name. `withdrawn`: the archive no longer holds it.
   * `correction` and `settings`: they differ from the library's. `maybe-published`: it comes from a pack of this site
   * that does not say which documents were the publisher's.
   */
  kind: 'own' | 'published' | 'withdrawn' | 'correction' | 'settings' | 'maybe-published';
  file: string;
  /** The document that it would replace or follow. */
  namesake?: string;
}

export type ClashChoice = 'replace' | 'new-version' | 'keep-both' | 'skip';

export interface Decision {
  choice: ClashChoice;
  /** The positions of clashes to skip all the same. */
  except?: number[];
}

/** Takes a change back, as far as nothing has changed since. If it rejects, it can be called again for the rest. */
export type Undo = () => Promise<void>;

export interface AddReport {
  added: string[];
  unchanged: string[];
  failed: FailedFile[];
  /** With the archive that had held them. */
  removed: string[];
  skipped: string[];
  /** The publisher's documents in a backup of this site. */
  leftOut: string[];
  /** How many chunks needed the embedder. */
  embeddedChunks: number;
  wasCancelled: boolean;
  /** Empty unless it altered what the library had. */
  undo: Edit[];
}

/** One change to a thread. It is made to the thread as it is stored, whatever this tab last saw of it. */
export type ThreadEdit =
  /** Starts the thread if there is none. */
  | { type: 'add'; title: string; turns: Turn[] }
  | { type: 'revise'; turn: Turn }
  | { type: 'rename'; title: string }
  | { type: 'delete' };

export interface StorageUse {
  /** The browser's estimate for the whole origin, or null if it gives none. */
  bytes: number | null;
  /** Whether the browser has promised not to evict it. */
  isPersistent: boolean;
}

export type QuestionOptions = Omit<AskOptions, 'signal' | 'contact' | 'without' | 'unreadFiles'> & {
  signal?: AbortSignal;
};

/** Calls that fail reject with a ProvisoError. */
export interface Client {
  /** Calls `listener` now and on every change, as a Svelte store does. */
  subscribe(listener: (state: EngineState) => void): () => void;
  /** Waits for the models if they are still loading, and for earlier questions. */
  ask(question: string, options: QuestionOptions): Promise<Answer>;
  /** By keyword alone. It waits for the documents' text, and for no model. */
  search(text: string, options: SearchScope & { signal?: AbortSignal }): Promise<SearchResult[]>;
  /** The embedder's vector for a text. */
  embed(text: string): Promise<Float32Array>;
  /**
   * Each document is added whole or not at all. It takes archives, packs and settings too.
   * `onStored` tells that a reload would no longer lose the files.
   */
  addFiles(files: IncomingFile[], onStored?: () => void): Promise<AddReport>;
  decide(decision: Decision): void;
  undoOf(report: AddReport): Undo | undefined;
  /** Whether this site offers the sample policies; a published one has its own instead. */
  readonly hasSamples: boolean;
  readonly samplesQuestions: readonly string[];
  addSamples(): Promise<AddReport>;
  cancelIndexing(): void;
  /** Only the user's own can be removed. */
  removeDocuments(files: string[]): Promise<{ removed: string[]; undo: Undo }>;
  forgetUnread(): Promise<Undo>;
  getDocument(file: string): Promise<Document | undefined>;
  getOriginal(file: string): Promise<Blob | undefined>;
  /** Null withdraws the user's correction. */
  correct(file: string, correction: Correction | null): Promise<Undo>;
  diff(beforeFile: string, afterFile: string): Promise<Change[]>;
  audit(): Promise<Finding[]>;
  /** The whole library as a pack, without threads, once nothing is being added. `missing` files wait for the models. */
  exportLibrary(): Promise<{ pack: File; missing: string[] }>;
  /** Starts again whatever failed: the models, the site's pack, the offline copy. */
  retry(): void;
  /** Whether the site was published with a passphrase. */
  readonly hasPassphrase: boolean;
  /** Gives whether it fits. With `stays` the device keeps it, and otherwise only this tab. */
  unlock(passphrase: string, stays: boolean): Promise<boolean>;
  /** Forgets the passphrase. */
  lock(): Promise<void>;
  listThreads(): Promise<Thread[]>;
  getThread(id: string): Promise<Thread | undefined>;
  /** Gives the thread as it was before. */
  editThread(id: string, edit: ThreadEdit): Promise<Thread | undefined>;
  /** Calls `listener` with each thread that another tab changes. */
  watchThreads(listener: (id: string) => void): void;
  /** Loads the page again, as the newer site. */
  applyUpdate(): void;
  storageUse(): Promise<StorageUse>;
  /** Deletes all that this site stored, and stops it in every tab. */
  erase(): Promise<void>;
}
