import type { DocumentSummary } from '../../browser/client-types.ts';
import type { Page } from '../context.ts';
import { counted } from '../wording.ts';

export function isRemovable({ provenance }: DocumentSummary): boolean {
  return provenance === 'user';
}

/** Removes the user's own among `documents`, and offers to put back those that went, even if others failed. */
export function removeWithUndo({ client, messages }: Page, documents: readonly DocumentSummary[]): Promise<void> {
  const removable = documents.filter(isRemovable);
  const restorers: (() => Promise<void>)[] = [];
  const undo = async (): Promise<void> => {
    for (const restore of restorers) await restore();
  };
  return messages.attempt(async () => {
    for (const { file } of removable) restorers.push(await client.removeDocument(file));
    const [only] = removable.length === 1 ? removable : [];
    messages.show({ text: `Removed ${only?.file ?? counted(removable.length, 'document')}.`, undo, isRemoval: true });
  });
}
