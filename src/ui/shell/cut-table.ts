/** Marks a table's frame while the table is wider than it: a figure cut at the edge reads as another figure. */
export function markWhenCut(frame: HTMLElement): () => void {
  const mark = (): void => {
    const hidden = frame.scrollWidth - frame.clientWidth;
    frame.toggleAttribute('data-wide', hidden > 1);
    frame.toggleAttribute('data-cut', hidden - Math.abs(frame.scrollLeft) > 1);
  };
  // In the next frame, since the hint changes the height that is being observed.
  const observer = new ResizeObserver(() => requestAnimationFrame(mark));
  for (const element of [frame, ...frame.children]) observer.observe(element);
  frame.addEventListener('scroll', mark, { passive: true });
  return () => observer.disconnect();
}
