import type { reviewMergeRequest } from "@demur/adapters/gitlab";
import type { Model, ModelRequest, Models } from "@demur/engine";
import { gitEnvironment } from "@demur/testkit/git";
import { type ModelCall, type Scripted, startModelServer } from "@demur/testkit/models";
import type { Published } from "./host.js";

/** A run on a forge refuses to start without a key, so one that no model reads is one that this label excuses. */
export const UNREAD = "unread";

interface ServedModel {
  env: Record<string, string>;
  settingsFile: { source: string; content: string };
}

/** Serves the simulated model on loopback for one run, since two runs at once have a model each. Any mishap throws. */
export async function runOverHttp(
  models: Models,
  settings: string,
  run: (served: ServedModel) => ReturnType<typeof reviewMergeRequest>,
): Promise<Published> {
  const server = await startModelServer({ respond: (call) => models.kind === "ready" && relay(call, models.deep) });
  const content = `${settings}\nskip.labels = ["${UNREAD}"]\n${server.settings}`;
  const served = { env: { ...gitEnvironment(), ...server.env }, settingsFile: { source: "the simulation", content } };
  const outcome = await run(served).finally(server.close);
  if (outcome.kind === "closed") throw new Error("The pull request is closed.");
  const faults = [outcome.failure ?? [], outcome.warnings].flat();
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return { review: outcome.review, stored: "everything" };
}

/** Puts a request that arrived over HTTP to the simulated model, and its reply into the provider's terms. */
async function relay({ pass, body }: ModelCall, model: Model): Promise<Scripted> {
  const messages = (body.messages as { role: "user"; content: string }[]).map(({ role, content }) => ({
    role,
    text: content,
  }));
  const reply = await model.ask({ pass: pass as ModelRequest["pass"], messages, schema: {}, maxTokens: 0 });
  if (reply.kind === "complete") return { content: reply.text };
  if (reply.kind === "unfinished") return { finish: "length" };
  return { error: reply.detail, status: reply.retry === "later" ? 503 : 400, headers: { "retry-after": "0" } };
}
