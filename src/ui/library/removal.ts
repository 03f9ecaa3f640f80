import type { DocumentSummary } from '../../browser/client-types.ts';
import type { Page } from '../context.ts';
import { counted } from '../wording.ts';

export function isRemovable({ provenance }: DocumentSummary): boolean {
  return provenance === 'user';
}

/** Removes the user's own among `documents`. */
export function removeWithUndo({ client, messages }: Page, documents: readonly DocumentSummary[]): Promise<void> {
  return messages.attempt(async () => {
    const { removed, undo } = await client.removeDocuments(documents.filter(isRemovable).map(({ file }) => file));
    const text = `Removed ${removed.length === 1 ? removed[0] : counted(removed.length, 'document')}.`;
    messages.show({ text, undo, isRemoval: true });
  });
}
