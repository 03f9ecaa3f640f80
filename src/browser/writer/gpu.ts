import type { WebModel } from '../../core/writing/hosting.ts';

/** As much of a WebGPU adapter as decides what it can run. */
export interface Adapter {
  features: { has(name: string): boolean };
  limits: Record<
    | 'maxBufferSize'
    | 'maxStorageBufferBindingSize'
    | 'maxStorageBuffersPerShaderStage'
    | 'maxComputeWorkgroupStorageSize',
    number
  >;
  info?: { vendor?: string; architecture?: string; isFallbackAdapter?: boolean };
}

export interface Gpu {
  name: string;
  hasF16: boolean;
  /** Emulated on the processor, and very slow. */
  isSoftware: boolean;
  hasLargeBuffers: boolean;
  /** The device's memory, where the browser tells it. No browser tells the GPU's own. */
  memoryGigabytes?: number;
}

const MEBIBYTE = 2 ** 20;
/** The rest is left to the system and the browser, with which most laptops' GPUs share their memory. */
const USABLE_MEMORY = 0.6;

/** Null if the adapter is below what WebLLM asks of every device. */
export function describeAdapter({ features, limits, info }: Adapter, memoryGigabytes?: number): Gpu | null {
  const isEnough =
    limits.maxStorageBuffersPerShaderStage >= 10 &&
    limits.maxComputeWorkgroupStorageSize >= 32 * 1024 &&
    limits.maxBufferSize >= 256 * MEBIBYTE &&
    limits.maxStorageBufferBindingSize >= 128 * MEBIBYTE;
  if (!isEnough) return null;
  return {
    name: [info?.vendor, info?.architecture].filter(Boolean).join(' '),
    hasF16: features.has('shader-f16'),
    isSoftware: Boolean(info?.isFallbackAdapter) || info?.architecture === 'swiftshader',
    // Short of this, WebLLM settles for 128 MiB, which holds the embedding table of the smallest model only.
    hasLargeBuffers: Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize) >= 1024 * MEBIBYTE,
    memoryGigabytes,
  };
}

export async function probeGpu(): Promise<Gpu | null> {
  const { gpu, deviceMemory } = navigator as unknown as {
    gpu?: { requestAdapter(options: object): Promise<Adapter | null> };
    deviceMemory?: number;
  };
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  return adapter && 'caches' in globalThis ? describeAdapter(adapter, deviceMemory) : null;
}

/** One model of each size that fits, in its 16-bit form where the GPU can run that. */
export function modelsThatFit(gpu: Gpu, models: readonly WebModel[]): WebModel[] {
  const fitting = models.filter(
    ({ needsF16, size, gpuMegabytes }) =>
      (gpu.hasF16 || !needsF16) &&
      (gpu.hasLargeBuffers || size === 'smaller') &&
      gpuMegabytes <= (gpu.memoryGigabytes ?? Infinity) * 1024 * USABLE_MEMORY,
  );
  return fitting.filter(
    ({ size, needsF16 }) => needsF16 || !fitting.some((other) => other.size === size && other.needsF16),
  );
}
