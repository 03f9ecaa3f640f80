/**
 * Starts a module worker that the page's content security policy binds. One loaded straight from a URL
 * takes its policy from the response's headers, and a static host sends none; one from a blob inherits.
 */
export function startWorker(url: string, name?: string): Worker {
  const script = `import ${JSON.stringify(new URL(url, location.href).href)};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module', name });
}
