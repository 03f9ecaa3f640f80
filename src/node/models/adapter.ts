import { tensorNamed, type Weights } from './safetensors.ts';

/** `base + up × down`, where `up` is [rows, rank] and `down` is [rank, columns]. */
function addProduct(base: Weights, up: Weights, down: Weights): Weights {
  const [rank = 0, columns = 0] = down.shape;
  const values = base.values.slice();
  up.values.forEach((factor, index) => {
    const target = Math.floor(index / rank) * columns;
    const source = (index % rank) * columns;
    for (let column = 0; column < columns; column++) {
      (values[target + column] as number) += factor * (down.values[source + column] as number);
    }
  });
  return { shape: base.shape, values };
}

/** A pair `NAME.lora_up` and `NAME.lora_down` is added to `NAME.weight`; any other tensor replaces its namesake. */
export function mergeAdapter(stock: Map<string, Weights>, adapter: Map<string, Weights>): Map<string, Weights> {
  // An embedder's tensors lack the prefix that a classifier's have.
  const base = new Map([...stock].map(([name, tensor]) => [name.replace(/^(?!bert\.|classifier)/, 'bert.'), tensor]));
  const merged = new Map(base);
  for (const [name, tensor] of adapter) {
    const [, layer, role] = /^(.*)\.lora_(up|down)$/.exec(name) ?? [];
    if (!role) merged.set(name, tensor);
    if (role !== 'up') continue;
    const weight = `${layer}.weight`;
    merged.set(weight, addProduct(tensorNamed(base, weight), tensor, tensorNamed(adapter, `${layer}.lora_down`)));
  }
  return merged;
}
