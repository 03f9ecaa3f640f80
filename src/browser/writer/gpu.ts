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
  /** The device's memory, as told or as assumed. No browser tells the GPU's own. */
  memoryGigabytes: number;
}

const MEBIBYTE = 2 ** 20;
/** The rest is left to the system and the browser, with which most laptops' GPUs share their memory. */
const USABLE_MEMORY = 0.6;
/** Safari and Firefox tell no memory, and a phone ends a tab long before its memory is full. */
const ASSUMED_GIGABYTES = { handheld: 2.5, computer: 4 };

/** Null if the adapter is below what WebLLM asks of every device. */
export function describeAdapter(
  { features, limits, info }: Adapter,
  { deviceMemory, isHandheld }: { deviceMemory?: number; isHandheld: boolean },
): Gpu | null {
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
    memoryGigabytes: deviceMemory ?? ASSUMED_GIGABYTES[isHandheld ? 'handheld' : 'computer'],
  };
}

export async function probeGpu(): Promise<Gpu | null> {
  const { gpu, deviceMemory } = navigator as unknown as {
    gpu?: { requestAdapter(options: object): Promise<Adapter | null> };
    deviceMemory?: number;
  };
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
  const isHandheld = matchMedia('(pointer: coarse)').matches;
  return adapter && 'caches' in globalThis ? describeAdapter(adapter, { deviceMemory, isHandheld }) : null;
}

/** Each model that fits, in its 16-bit form where the GPU can run that. */
export function modelsThatFit(gpu: Gpu, models: readonly WebModel[]): WebModel[] {
  const fitting = models.filter(
    ({ needsF16, size, gpuMegabytes }) =>
      (gpu.hasF16 || !needsF16) &&
      (gpu.hasLargeBuffers || size === 'smaller') &&
      gpuMegabytes <= gpu.memoryGigabytes * 1024 * USABLE_MEMORY,
  );
  return fitting.filter(
    ({ name, needsF16 }) => needsF16 || !fitting.some((other) => other.name === name && other.needsF16),
  );
}
