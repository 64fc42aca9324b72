import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Daemon, startDaemon } from "../daemon.js";

/** With a model this small, more threads only wait for each other. */
const MODELFILE = `FROM ./model.gguf
PARAMETER num_thread 1
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
`;

export interface OllamaDaemon extends Daemon {
  /** Adds a model, at the default window unless one is given. */
  create(name: string, gguf: Buffer, window?: number): Promise<void>;
}

/** It keeps a debug log, which alone tells of the messages that it drops. */
export async function startOllama(): Promise<OllamaDaemon> {
  const daemon = await startDaemon("ollama", ({ host, port }) => ({
    args: ["serve"],
    env: { OLLAMA_HOST: `${host}:${port}`, OLLAMA_NO_CLOUD: "1", OLLAMA_DEBUG: "1" },
    ready: /Listening on /,
  }));
  const { dir, url } = daemon;
  return {
    ...daemon,
    async create(name: string, gguf: Buffer, window?: number): Promise<void> {
      writeFileSync(join(dir, "model.gguf"), gguf);
      writeFileSync(join(dir, "Modelfile"), window ? `${MODELFILE}PARAMETER num_ctx ${window}\n` : MODELFILE);
      const env = { PATH: process.env.PATH, HOME: dir, OLLAMA_HOST: url };
      await promisify(execFile)("ollama", ["create", name], { cwd: dir, env });
    },
  };
}
