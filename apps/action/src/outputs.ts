import { appendFile, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setOutput } from "@actions/core";
import type { PullReview } from "@demur/adapters/forge";
import { renderMarkdown, toReport, toSarif } from "@demur/engine";
import manifest from "../package.json" with { type: "json" };
import type { Env } from "./inputs.js";

/** A summary over 1 MiB is dropped whole. The rest of that is left for an account of a failure. */
const MAX_REVIEW_BYTES = 1024 * 1024 - 64 * 1024;
const MAX_FAILURE_CHARACTERS = 8000;

/** Sets the outputs and writes the job summary. The files are outside the workspace, which is left untouched. */
export async function writeOutputs({ review, links, dialect }: PullReview, env: Env): Promise<void> {
  const folder = await mkdtemp(join(env.RUNNER_TEMP || tmpdir(), "demur-report-"));
  const files = [
    ["report", "report.json", toReport(review)],
    ["sarif", "demur.sarif", toSarif(review, { version: manifest.version })],
  ] as const;
  setOutput("verdict", review.verdict);
  for (const [output, name, content] of files) {
    await writeFile(join(folder, name), `${JSON.stringify(content, null, 2)}\n`);
    setOutput(output, join(folder, name));
  }
  await summarize(renderMarkdown(review, { maxBytes: MAX_REVIEW_BYTES, links, venue: dialect }), env);
}

export function summarizeFailure(message: string, env: Env): Promise<void> {
  // An indented block has no fence for the message to close.
  const quoted = message.slice(0, MAX_FAILURE_CHARACTERS).replace(/^/gm, "    ");
  return summarize(`**This run failed.**\n\n${quoted}`, env);
}

async function summarize(markdown: string, env: Env): Promise<void> {
  if (env.GITHUB_STEP_SUMMARY) await appendFile(env.GITHUB_STEP_SUMMARY, `${markdown}\n\n`);
}
