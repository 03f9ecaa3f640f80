export interface Weights {
  shape: number[];
  values: Float32Array;
}

interface HeaderEntry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** Node 20 has no Float16Array. Weights are finite, so infinities and NaN need no case. */
function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  return (bits & 0x8000 ? -1 : 1) * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

/** The floating-point tensors of a safetensors file, by name. */
export function readSafetensors(file: Buffer): Map<string, Weights> {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString('utf8', 8, dataStart)) as Record<string, HeaderEntry>;
  const tensors = new Map<string, Weights>();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
    if (dtype !== 'F32' && dtype !== 'F16') continue;
    const { buffer } = Uint8Array.prototype.slice.call(file, dataStart + offsets[0], dataStart + offsets[1]);
    const values = dtype === 'F32' ? new Float32Array(buffer) : Float32Array.from(new Uint16Array(buffer), fromHalf);
    tensors.set(name, { shape, values });
  }
  return tensors;
}

export function tensorNamed(tensors: Map<string, Weights>, name: string): Weights {
  const tensor = tensors.get(name);
  if (!tensor) throw new Error(`The weights have no tensor named ${name}.`);
  return tensor;
}
