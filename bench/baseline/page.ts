import type { BaselineMethods } from './worker.ts';

declare global {
  interface Window {
    baseline<Name extends keyof BaselineMethods>(
      method: Name,
      input: Parameters<BaselineMethods[Name]>[0],
    ): ReturnType<BaselineMethods[Name]>;
  }
}

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

window.baseline = (method, input) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => ('error' in data ? reject(new Error(data.error)) : resolve(data.result));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage({ method, input });
  }) as never;
