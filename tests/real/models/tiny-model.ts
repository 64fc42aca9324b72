import { GGUFValueType } from "@huggingface/gguf";
import { ggufFile, type Tensor } from "./gguf-file.js";
import { commonPieces } from "./vocabulary.js";

const { ARRAY, BOOL, FLOAT32, INT32, STRING, UINT32 } = GGUFValueType;

const WIDTH = 32;
const END = "</s>";
const CONTROLS = ["<unk>", "<s>", END];
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
const KINDS = { normal: 1, control: 3, byte: 6 };
/** Whatever is open is closed as soon as the grammar allows. */
const SHORTEST_JSON = ['"', "]", "}", ",", ":", "{", "[", "1", "f"];
const CHAT_TEMPLATE =
  "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}" +
  "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}";

let pieces: string[] | undefined;

/**
 * A GGUF file of a llama that reads nothing: whatever came before, it ranks its tokens in one order. The end of the
 * reply comes first, so it is silent unless the server applies a schema. Under one it leaves texts and lists of objects
 * empty, except that it gives each field of `says` that value wherever the schema has the field. `[{}]` stands for a
 * list of one object, whose fields follow the same rules.
 */
export function tinyModel(says: Record<string, unknown> = {}): Promise<Buffer> {
  // A field and its value are one token, which the grammar admits only where that field may come.
  const phrases = Object.entries(says).map(([field, value]) =>
    `"${field}":${JSON.stringify(value)}`.replace(/\[\{\}\]$/, "[{"),
  );
  pieces ??= commonPieces();
  const tokens = [...CONTROLS, ...BYTES, ...pieces, ...phrases];
  return ggufFile({ ...architecture(), ...tokenizer(tokens) }, weights(tokens, [END, ...phrases, ...SHORTEST_JSON]));
}

function architecture(): object {
  const sizes = {
    context_length: 131_072,
    embedding_length: WIDTH,
    feed_forward_length: WIDTH,
    block_count: 1,
    "attention.head_count": 1,
    "attention.head_count_kv": 1,
    "rope.dimension_count": WIDTH,
  };
  return {
    "general.architecture": { type: STRING, value: "llama" },
    "general.file_type": { type: UINT32, value: 0 },
    "llama.attention.layer_norm_rms_epsilon": { type: FLOAT32, value: 1e-5 },
    ...Object.fromEntries(Object.entries(sizes).map(([key, value]) => [`llama.${key}`, { type: UINT32, value }])),
  };
}

function tokenizer(tokens: readonly string[]): object {
  const kindOf = (id: number): number =>
    id < CONTROLS.length ? KINDS.control : id < CONTROLS.length + BYTES.length ? KINDS.byte : KINDS.normal;
  return {
    "tokenizer.chat_template": { type: STRING, value: CHAT_TEMPLATE },
    "tokenizer.ggml.model": { type: STRING, value: "llama" },
    "tokenizer.ggml.tokens": { type: ARRAY, subType: STRING, value: tokens.map((text) => text.replaceAll(" ", "▁")) },
    "tokenizer.ggml.scores": { type: ARRAY, subType: FLOAT32, value: tokens.map((_, id) => -id) },
    "tokenizer.ggml.token_type": { type: ARRAY, subType: INT32, value: tokens.map((_, id) => kindOf(id)) },
    "tokenizer.ggml.add_space_prefix": { type: BOOL, value: false },
    "tokenizer.ggml.unknown_token_id": { type: UINT32, value: 0 },
    "tokenizer.ggml.bos_token_id": { type: UINT32, value: 1 },
    "tokenizer.ggml.eos_token_id": { type: UINT32, value: 2 },
  };
}

/** Every token has the same embedding, and the one block adds nothing to it, so the output matrix alone decides. */
function weights(tokens: readonly string[], preferred: readonly string[]): Tensor[] {
  const filled = (name: string, value: number, rows?: number): Tensor => ({
    name: `${name}.weight`,
    shape: rows ? [WIDTH, rows] : [WIDTH],
    values: new Float32Array(WIDTH * (rows ?? 1)).fill(value),
  });
  const output = filled("output", 0, tokens.length);
  tokens.forEach((token, id) => {
    const rank = preferred.indexOf(token);
    // The steps are too wide for any temperature or penalty on repetition to change the order of the preferred ones.
    output.values[id * WIDTH] = rank < 0 ? -100 * (tokens.length - id) : 100 * 1.5 ** (preferred.length - rank);
  });
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [
    filled("token_embd", 1, tokens.length),
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => filled(name, 1)),
    ...matrices.map((name) => filled(`blk.0.${name}`, 0, WIDTH)),
    output,
  ];
}
