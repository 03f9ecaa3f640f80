// A source that covers the page looks like a page of its own, so Back must close it and not leave the site.

const COVERED = 'source';
let close: (() => void) | undefined;
/** The address of the extra step in the history, while that is the current one. */
let extraStepAt: string | undefined;

const noteStep = (): void => void (extraStepAt = history.state === COVERED ? location.href : undefined);

addEventListener('popstate', () => {
  const leftExtraStep = extraStepAt === location.href && history.state !== COVERED;
  noteStep();
  if (!leftExtraStep) return;
  // Closing by its button leaves the step behind, since going back then would race with the reader's next click.
  if (close) close();
  else history.back();
});

/** Until the returned function is called. A shared link has its own step already. */
export function closeOnBack(onBack: () => void): () => void {
  if (history.state !== COVERED && !location.hash.includes('?')) history.pushState(COVERED, '');
  noteStep();
  close = onBack;
  return () => (close = undefined);
}
