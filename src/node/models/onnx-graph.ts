import onnxProto, { type onnx as Onnx } from 'onnx-proto';

const { onnx } = onnxProto;
const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;

const FUSED_DOMAIN = 'com.microsoft';
const FUSED_OPERATORS = new Set(['DynamicQuantizeMatMul', 'MultiHeadAttention', 'SkipLayerNormalization', 'BiasGelu']);

type Shape = (number | string)[];

/** Collects the nodes of an ONNX graph. Each method returns the name of the value that it made. */
export class OnnxGraph {
  private readonly nodes: Onnx.INodeProto[] = [];
  private readonly constants: Onnx.ITensorProto[] = [];
  private readonly inputs: Onnx.IValueInfoProto[] = [];
  private readonly outputs: Onnx.IValueInfoProto[] = [];

  input(name: string, shape: Shape): string {
    this.inputs.push(describe(name, DataType.INT64, shape));
    return name;
  }

  output(name: string, value: string, shape: Shape): void {
    this.nodes.push({ opType: 'Identity', input: [value], output: [name] });
    this.outputs.push(describe(name, DataType.FLOAT, shape));
  }

  constant(values: Float32Array | Int8Array | BigInt64Array, dims: number[] = [values.length]): string {
    const name = `c${this.constants.length}`;
    const dataType =
      values instanceof Float32Array ? DataType.FLOAT : values instanceof Int8Array ? DataType.INT8 : DataType.INT64;
    this.constants.push({
      name,
      dims,
      dataType,
      rawData: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    });
    return name;
  }

  integer(value: number): string {
    return this.constant(BigInt64Array.of(BigInt(value)), []);
  }

  node(opType: string, input: string[], attributes: Record<string, number> = {}): string {
    const name = `v${this.nodes.length}`;
    const attribute = Object.entries(attributes).map(([key, value]) =>
      Number.isInteger(value)
        ? { name: key, type: AttributeType.INT, i: value }
        : { name: key, type: AttributeType.FLOAT, f: value },
    );
    this.nodes.push({
      opType,
      input,
      output: [name],
      attribute,
      domain: FUSED_OPERATORS.has(opType) ? FUSED_DOMAIN : '',
    });
    return name;
  }

  toFloat(value: string): string {
    return this.node('Cast', [value], { to: DataType.FLOAT });
  }

  encode(name: string): Uint8Array {
    return onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: FUSED_DOMAIN, version: 1 },
      ],
      graph: { name, node: this.nodes, initializer: this.constants, input: this.inputs, output: this.outputs },
    }).finish();
  }
}

function describe(name: string, elemType: number, shape: Shape): Onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}
