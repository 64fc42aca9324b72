import type { Daemon } from "../daemon.js";
import { startLlamaServer } from "./llama-server.js";
import { startOllama } from "./ollama.js";

/** Each serves the model as `tiny`, with a window of so many tokens. */
export const MODEL_SERVERS: Record<string, (gguf: Buffer, window: number) => Promise<Daemon>> = {
  "llama-server": startLlamaServer,
  async Ollama(gguf: Buffer, window: number): Promise<Daemon> {
    const ollama = await startOllama();
    await ollama.create("tiny", gguf, window);
    return ollama;
  },
};

/** Settings that give no sign of which server it is. */
export function settingsFor(url: string, family = "openai"): string {
  return `[providers.local]
family = "${family}"
base_url = "${family === "anthropic" ? url : `${url}/v1`}"

[models.deep]
provider = "local"
name = "tiny"
input_price = 0
output_price = 0
`;
}
