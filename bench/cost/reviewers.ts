import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ModelCall, type ModelServer, type Scripted, startModelServer } from "@demur/testkit/models";
import { CLI } from "../measure.js";
import type { CostedChange } from "./change.js";

const OCR_GROUP_SIZE = 10;

interface CostTrial {
  family?: "openai" | "anthropic";
  profile?: string;
  /** TOML that follows the model's table. */
  settings?: string;
  respond?: (call: ModelCall) => Scripted;
}

/** The calls that `demur review` makes for the change, to a model that by default finds nothing. */
export function demurCalls(change: CostedChange, trial: CostTrial): Promise<ModelCall[]> {
  return record(trial, async (server, home) => {
    const config = join(home, "demur.toml");
    writeFileSync(config, `${server.settings}${trial.settings ?? ""}`);
    const flags = ["--config", config, "--profile", trial.profile ?? "standard"];
    await run(process.execPath, [CLI, "review", `${change.from}..${change.to}`, ...flags], change, {
      ...server.env,
      HOME: home,
    });
  });
}

/**
 * The same for Open Code Review, with the replies that cost it least: its files go into as few groups as it allows,
 * its plans are empty, and each task ends at its first turn.
 */
export function openCodeReviewCalls(change: CostedChange, binary: string): Promise<ModelCall[]> {
  const done = { id: "call_1", type: "function", function: { name: "task_done", arguments: '{"state":"DONE"}' } };
  const respond = ({ body, text }: ModelCall): Scripted => {
    const listed = body.tools ? null : text.match(/^\[\d+\] [A-Z]+ /gm);
    if (listed) return { json: groupsOf(listed.length) };
    if (!body.tools) return { content: "No issues." };
    const message = { role: "assistant", content: null, tool_calls: [done] };
    return { body: { choices: [{ index: 0, message, finish_reason: "tool_calls" }] } };
  };
  return record({ respond }, (server, home) =>
    run(binary, ["review", "--from", change.from, "--to", change.to, "--format", "json"], change, {
      HOME: home,
      OCR_LLM_URL: `${server.url}/chat/completions`,
      OCR_LLM_TOKEN: server.key,
      OCR_LLM_MODEL: "test-model",
      OCR_USE_ANTHROPIC: "false",
    }),
  );
}

function groupsOf(count: number): object[] {
  const files = Array.from({ length: count }, (_, index) => index);
  const starts = files.filter((index) => index % OCR_GROUP_SIZE === 0);
  return starts.map((start) => ({ label: `Group ${start}`, files: files.slice(start, start + OCR_GROUP_SIZE) }));
}

/** Those of the names that retrieval can answer at the change's head. */
export async function answerable(change: CostedChange, names: readonly string[]): Promise<string[]> {
  const output = await run(
    process.execPath,
    [CLI, "context", ...names, "--rev", change.to, "--max-kb", "10000", "--format", "json"],
    change,
    {},
  );
  const { answers } = JSON.parse(output) as { answers: { request: string; status: string }[] };
  return answers.filter(({ status }) => status === "attached").map(({ request }) => request);
}

async function record(
  trial: CostTrial,
  act: (server: ModelServer, home: string) => Promise<unknown>,
): Promise<ModelCall[]> {
  const server = await startModelServer(trial);
  const home = mkdtempSync(join(tmpdir(), "demur-bench-"));
  try {
    await act(server, home);
    return server.calls;
  } finally {
    await server.close();
    rmSync(home, { recursive: true, force: true });
  }
}

/** Nothing of the caller's environment but PATH gets through, so no real key or provider can be picked up. */
function run(program: string, args: string[], change: CostedChange, env: Record<string, string>): Promise<string> {
  const options = { cwd: change.directory, env: { PATH: process.env.PATH, ...env }, maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}
