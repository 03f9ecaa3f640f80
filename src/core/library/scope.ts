import type { Document } from '../documents/types.ts';

/** Where the user chose to look. An empty list leaves everything in. */
export interface Scope {
  categories?: readonly string[];
  files?: readonly string[];
}

export function inScope(documents: readonly Document[], { files, categories }: Scope): Document[] {
  return documents.filter(
    ({ file, category }) =>
      (!files?.length || files.includes(file)) && (!categories?.length || categories.includes(category ?? '')),
  );
}
