import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Daemon, startDaemon } from "../daemon.js";

/** Serves one model, under any name, with a window of `tokens`. */
export function startLlamaServer(gguf: Buffer, tokens: number): Promise<Daemon> {
  return startDaemon("llama-server", ({ host, port, dir }) => {
    writeFileSync(join(dir, "model.gguf"), gguf);
    const args = `--model model.gguf --host ${host} --port ${port} --ctx-size ${tokens} --parallel 1 --threads 1`;
    return { args: [...args.split(" "), "--offline", "--no-ui"], ready: /server is listening on / };
  });
}
