/** For a control that may vanish while it has the focus, which would send the keyboard back to the top of the page. */
export function keepFocusInView(control: HTMLElement): () => void {
  let wasUsed = false;
  control.addEventListener('focusin', () => (wasUsed = true));
  return () =>
    queueMicrotask(() => {
      if (!wasUsed || document.activeElement !== document.body) return;
      document.querySelector<HTMLElement>('main')?.focus({ preventScroll: true });
    });
}

export function takeFocus(element: HTMLElement): void {
  element.focus();
}
