// The script for an organisation's own pages. It opens Proviso in a dialog, and fetches nothing until then.
// Styles are set as properties, which a page's content security policy allows where it would refuse a style sheet.

const script = document.currentScript as HTMLScriptElement;
const siteUrl = new URL('.', script.src).href;
const label = script.dataset.label ?? 'Ask the policies';

const BUTTON = 'min-height: 44px; padding: 0 18px; border: 0; font: 600 15px system-ui, sans-serif; cursor: pointer;';
const COLOURS = 'background: #14594c; color: #fff;';

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.style.cssText = style;
  return made;
}

let dialog: HTMLDialogElement | undefined;

function createDialog(): HTMLDialogElement {
  const size = 'width: min(68rem, 100vw); height: min(50rem, 100dvh); max-width: none; max-height: none;';
  const made = element(
    'dialog',
    `${size} margin: auto; padding: 0; border: 0; border-radius: 10px; overflow: hidden; ${COLOURS}`,
  );
  const close = element('button', `${BUTTON} ${COLOURS} display: block; margin-left: auto;`, {
    type: 'button',
    textContent: 'Close',
  });
  const frame = element(
    'iframe',
    'display: block; width: 100%; height: calc(100% - 44px); border: 0; background: Canvas;',
    {
      title: label,
      allow: 'clipboard-write',
      src: siteUrl,
    },
  );
  made.ariaLabel = label;
  close.addEventListener('click', () => made.close());
  // Only the backdrop is the dialog itself.
  made.addEventListener('click', ({ target }) => target === made && made.close());
  frame.addEventListener('load', () => {
    frame.focus();
    // Keys pressed in the frame never reach the dialog. A frame from another origin cannot be listened to.
    frame.contentDocument?.addEventListener('keydown', ({ key, defaultPrevented }) => {
      const hasOwnUse = defaultPrevented || frame.contentDocument?.querySelector('dialog[open]');
      if (key === 'Escape' && !hasOwnUse) made.close();
    });
  });
  made.append(close, frame);
  return made;
}

function open(event: Event): void {
  event.preventDefault();
  dialog ??= createDialog();
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
}

function addButton(): void {
  if (document.querySelector('[data-proviso]')) return;
  const place = 'position: fixed; right: 16px; bottom: 16px; z-index: 1000; border-radius: 22px;';
  const button = element('button', `${BUTTON} ${COLOURS} ${place}`, { type: 'button', textContent: label });
  button.dataset.proviso = '';
  button.ariaHasPopup = 'dialog';
  document.body.append(button);
}

document.addEventListener('click', (event) => {
  if (event.target instanceof Element && event.target.closest('[data-proviso]')) open(event);
});
if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', addButton);
else addButton();

export {};
