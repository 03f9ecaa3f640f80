import { WebWorkerMLCEngineHandler } from '@mlc-ai/web-llm';

// WebLLM's caches have fixed names, which every site of an origin would share. This worker is named for its own.
const openCache = caches.open.bind(caches);
caches.open = (name) => openCache(self.name + name);

// WebLLM only logs a lost device, and a request that was under way would never end.
type Requester = { requestDevice(options?: object): Promise<{ lost: Promise<unknown> }> };
const adapters = (globalThis as { GPUAdapter?: { prototype: Requester } }).GPUAdapter?.prototype;
if (adapters) {
  const { requestDevice } = adapters;
  adapters.requestDevice = async function (options) {
    const device = await requestDevice.call(this, options);
    void device.lost.then(() => reportError(new Error('The device was lost.')));
    return device;
  };
}

const handler = new WebWorkerMLCEngineHandler();
self.onmessage = (event) => handler.onmessage(event);
