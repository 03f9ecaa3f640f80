import type { Entry } from '../../core/library/entry.ts';
import { Library } from '../../core/library/library.ts';
import type { DocumentSummary } from '../client-types.ts';

export interface Shelved {
  entry: Entry;
  hash: string;
  /** Another release indexed it, and its rows are zeros until they are embedded again. */
  lacksVectors?: true;
}

/**
 * Of files with one name, the first layer's is searched. `unfinished` ones are still being embedded: they
 * answer by keyword, but never in place of a whole document. `evicted` ones have left storage but not this tab.
 */
const LAYERS = ['stored', 'evicted', 'publisher', 'unfinished'] as const;
export type Layer = (typeof LAYERS)[number];

/** The documents in memory, wherever they came from. */
export class Shelf {
  readonly library = new Library();
  readonly layers = Object.fromEntries(LAYERS.map((layer) => [layer, new Map()])) as Record<
    Layer,
    Map<string, Shelved>
  >;

  constructor(private readonly onChange: () => void) {}

  /** Whether some chunks can be found by keyword only. */
  get lacksVectors(): boolean {
    const { unfinished, stored, publisher } = this.layers;
    return unfinished.size > 0 || [...stored.values(), ...publisher.values()].some(({ lacksVectors }) => lacksVectors);
  }

  find(file: string): (Shelved & { layer: Layer }) | undefined {
    for (const layer of LAYERS) {
      const shelved = this.layers[layer].get(file);
      if (shelved) return { ...shelved, layer };
    }
    return undefined;
  }

  put(layer: Layer, shelved: Shelved): void {
    const { document } = shelved.entry;
    this.library.checkRoom(document);
    this.layers[layer].set(document.file, shelved);
    this.show(document.file);
  }

  drop(layer: Layer, file: string): void {
    if (this.layers[layer].delete(file)) this.show(file);
  }

  summaries(): DocumentSummary[] {
    return this.library.documents
      .map((document): DocumentSummary => {
        const { file, title, documentId, category, owner, version, status, warnings, chunks } = document;
        const { effectiveDate, possibleEffectiveDates, expiryDate, reviewDate } = document;
        const { hash = '', layer } = this.find(file) ?? {};
        return {
          ...{ file, title, documentId, category, owner, version, status, warnings, hash },
          ...{ effectiveDate, possibleEffectiveDates, expiryDate, reviewDate },
          isTranscript: document.isTranscript,
          provenance: layer === 'publisher' ? 'publisher' : 'user',
          hidesPublished: layer !== 'publisher' && this.layers.publisher.has(file),
          chunkCount: chunks.length,
        };
      })
      .sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  private show(file: string): void {
    const entry = this.find(file)?.entry;
    if (!entry) this.library.delete(file);
    else if (entry !== this.library.get(file)) this.library.set(entry);
    this.onChange();
  }
}
