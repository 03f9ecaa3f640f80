/**
 * Firefox sends a static import from a blob past the service worker, and so fails offline. A dynamic one leaves
 * the worker deaf for a moment, so early messages are held back until the script is there to hear them.
 */
const loader = (url: string): string => `
const early = [];
const hold = (event) => (event.stopImmediatePropagation(), early.push(event));
addEventListener('message', hold);
import(${JSON.stringify(url)}).then(() => {
  removeEventListener('message', hold);
  for (const { data, ports } of early) dispatchEvent(new MessageEvent('message', { data, ports }));
}, (error) => setTimeout(() => { throw error; }));`;

/**
 * Starts a module worker that the page's content security policy binds. One loaded straight from a URL
 * takes its policy from the response's headers, and a static host sends none; one from a blob inherits.
 */
export function startWorker(url: string, name?: string): Worker {
  const script = new Blob([loader(new URL(url, location.href).href)], { type: 'text/javascript' });
  return new Worker(URL.createObjectURL(script), { type: 'module', name });
}
