import { buildGgufHeader, GGMLQuantizationType, type GGUFTypedMetadata, GGUFValueType } from "@huggingface/gguf";

export interface Tensor {
  name: string;
  /** The length of a row first. It must be a multiple of 8, so that the next tensor is aligned without padding. */
  shape: number[];
  values: Float32Array;
}

/** The library writes the metadata. It only copies the list of tensors, so that is laid out here. */
export async function ggufFile(metadata: object, tensors: readonly Tensor[]): Promise<Buffer> {
  let offset = 0;
  const index = new Blob(
    tensors.flatMap(({ name, shape, values }) => {
      const entry = [
        BigUint64Array.of(BigInt(name.length)),
        name,
        Uint32Array.of(shape.length),
        BigUint64Array.from(shape, BigInt),
        Uint32Array.of(GGMLQuantizationType.F32),
        BigUint64Array.of(BigInt(offset)),
      ];
      offset += values.byteLength;
      return entry;
    }),
  );
  const fields = {
    version: { type: GGUFValueType.UINT32, value: 3 },
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    ...metadata,
  } as GGUFTypedMetadata;
  const header = await buildGgufHeader(index, fields, { littleEndian: true, tensorInfoByteRange: [0, index.size] });
  return Buffer.from(await new Blob([header, ...tensors.map(({ values }) => values)]).arrayBuffer());
}
