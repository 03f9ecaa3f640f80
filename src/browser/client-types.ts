// All that the page knows of the engine. Everything here is plain data, safe to pass between threads.
import type { AskOptions } from '../core/answers/options.ts';
import type { Answer } from '../core/answers/types.ts';
import type { Document, Metadata } from '../core/documents/types.ts';
import type { Failure } from '../core/errors.ts';
import type { PublisherSettings } from '../core/library/settings.ts';

export type Provenance = 'publisher' | 'user';

export interface DocumentSummary extends Metadata {
  file: string;
  provenance: Provenance;
  /** Of the original bytes. An old answer's source has changed when this has. */
  hash: string;
  chunkCount: number;
  warnings: string[];
}

export interface EngineState {
  models:
    | { phase: 'loading'; loadedBytes: number; totalBytes: number }
    | { phase: 'ready' }
    | { phase: 'failed'; failure: Failure };
  /** False until the stored documents have been read. */
  isLibraryOpen: boolean;
  documents: DocumentSummary[];
  indexing: { file: string; doneChunks: number; totalChunks: number } | null;
  publisher: PublisherSettings;
  /** Trouble that the reader should know of, such as storage being unavailable. */
  notices: Failure[];
}

export interface IncomingFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  content: Blob;
}

export interface AddReport {
  added: string[];
  unchanged: string[];
  failed: { file: string; failure: Failure }[];
  /** How many chunks needed the embedder. */
  embeddedChunks: number;
  wasCancelled: boolean;
}

export interface Turn {
  answer: Answer;
  /** The hash of each cited file when the answer was given. */
  sourceHashes: Record<string, string>;
  askedAt: number;
  milliseconds: number;
}

export interface Thread {
  id: string;
  title: string;
  updatedAt: number;
  turns: Turn[];
}

/** Calls that fail reject with a ProvisoError. */
export interface Client {
  /** Calls `listener` now and on every change, as a Svelte store does. */
  subscribe(listener: (state: EngineState) => void): () => void;
  /** Waits for the models if they are still loading. */
  ask(
    question: string,
    options: Omit<AskOptions, 'signal' | 'contact' | 'without'> & { signal?: AbortSignal },
  ): Promise<Answer>;
  /** Each file is added, or replaces its namesake, whole or not at all. */
  addFiles(files: IncomingFile[]): Promise<AddReport>;
  /** Whether this site offers the sample policies; a published one has its own instead. */
  readonly hasSamples: boolean;
  addSamples(): Promise<AddReport>;
  cancelIndexing(): void;
  /** Gives a function that puts the document back. */
  removeDocument(file: string): Promise<() => Promise<void>>;
  getDocument(file: string): Promise<Document | undefined>;
  getOriginal(file: string): Promise<Blob | undefined>;
  /** Starts the models again after a failure. */
  retry(): void;
  listThreads(): Promise<Thread[]>;
  saveThread(thread: Thread): Promise<void>;
  deleteThread(id: string): Promise<void>;
}
