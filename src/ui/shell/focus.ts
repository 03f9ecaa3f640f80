/** For a control that may vanish while it has the focus, which would send the keyboard back to the top of the page. */
export function keepFocusInView(control: HTMLElement): () => void {
  let region: HTMLElement | null = null;
  control.addEventListener('focusin', () => {
    region = control.parentElement?.closest<HTMLElement>('[tabindex]') ?? document.querySelector('main');
  });
  return () =>
    queueMicrotask(() => {
      if (document.activeElement === document.body) region?.focus({ preventScroll: true });
    });
}

export function takeFocus(element: HTMLElement): void {
  element.focus();
}

/** There, focus in the question box covers half of the answer with a keyboard. */
export function hasTouchKeyboard(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}
