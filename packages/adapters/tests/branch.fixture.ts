// The engine on a real repository. The model reports each "BUG:severity:name" that it is shown, until told otherwise.
import { estimate, LOCAL_SUBJECT, parseSettings, review } from "@demur/engine";
import { encodeTag, fitMarker } from "@demur/marker";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { onTestFinished } from "vitest";
import { openRepository } from "../src/git/index.js";

export function filler(prefix, lines) {
  let text = "";
  for (let line = 0; line < lines; line++) text += `const ${prefix}${line} = ${line};\n`;
  return text;
}

export const bug = (name, severity = "blocker") => `  spend(amount); // BUG:${severity}:${name}\n`;
export const buggy = (name, severity) => `function ${name}(amount) {\n  log("${name}");\n${bug(name, severity)}}\n`;
export const mend = (text) => text.replace(/ {2}spend\(amount\); \/\/ BUG.*/, "  spend(checked(amount));");
export const REJECTED = { kind: "failed", detail: "Rejected.", retry: "no", billable: false };

function honestAnswer({ pass, text }) {
  const ids = [...text.matchAll(/^id (\w{16}) /gm)].map(([, id]) => id);
  const findings = [];
  let path = "";
  for (const row of text.split("\n")) {
    path = /^## (\S+)/.exec(row)?.[1] ?? path;
    const [, line, quote, severity, message] = /^(\d+) [+ ] (.*BUG:(\w+):(\w+))$/.exec(row) ?? [];
    if (line) findings.push({ path, start_line: +line, end_line: +line, quote, severity, message, harm: "Harm." });
  }
  if (pass === "verify") return { results: ids.map((id) => ({ id, status: "confirmed" })) };
  if (pass === "recheck")
    return { results: ids.map((id) => ({ id, status: findings.length > 0 ? "present" : "fixed" })) };
  return { findings };
}

export class Branch {
  repo = createRepo();
  history = { reviews: [], threads: [] };
  /** Edits the honest answer in place, or returns a reply of its own. */
  script = undefined;
  markerBytes = 60_000;
  contextWindow = undefined;

  constructor(files = {}, settings = "") {
    this.settings = settings;
    this.repo.commit({ "README.md": "shop\n", ...files });
    this.repo.git("checkout", "-qb", "work");
    onTestFinished(() => this.repo.remove());
  }

  /** From now on it finds nothing, and calls everything fixed. */
  blind() {
    this.script = (_call, answer) => {
      answer.findings &&= [];
      for (const result of answer.results ?? []) result.status = "fixed";
    };
  }

  push(files, request) {
    this.repo.commit(files);
    return this.review(request);
  }

  async review(request = {}) {
    const result = await this.#run(review, request);
    const { marker } = result;
    const { text } = fitMarker(marker, { maxBytes: this.markerBytes, blocking: ["blocker"] });
    this.history.reviews.push({ body: text, tampered: false });
    for (const { fingerprint } of result.findings.filter((each) => each.status === "new").slice(0, 25)) {
      const finding = marker.findings.find((each) => each.fingerprint === fingerprint);
      const tag = { subject: LOCAL_SUBJECT, head: marker.head, totalUsd: marker.spend.totalUsd, finding };
      this.history.threads.push({ body: encodeTag(tag), tampered: false });
    }
    const summary = result.findings.map(
      ({ message, status, path, start, end }) => `${message} ${status} ${path}:${start}-${end}`,
    );
    return { ...result, summary };
  }

  estimate() {
    return this.#run(estimate, {});
  }

  async #run(engine, request) {
    const calls = [];
    const repository = await openRepository(this.repo.dir, { env: gitEnvironment() });
    try {
      const target = await repository.target({ range: "main..HEAD", include: "commits" });
      const parsed = parseSettings(this.settings);
      if (parsed.kind === "invalid") throw new Error(parsed.message);
      const models = { kind: "ready", deep: this.#model("deep", 10, calls), triage: this.#model("triage", 1, calls) };
      const history = async () => structuredClone(this.history);
      const result = await engine(
        { ...target, settings: parsed.settings, ...request },
        { repository, models, history },
      );
      return { ...result, calls, prompts: calls.map(({ text }) => text).join("\n") };
    } finally {
      await repository.close();
    }
  }

  #model(name, input, calls) {
    const ask = async (request) => {
      const call = { ...request, model: name, text: request.messages.map(({ text }) => text).join("\n") };
      calls.push(call);
      const answer = honestAnswer(call);
      const reply = await this.script?.(call, answer);
      const usage = {
        inputTokens: Math.ceil(call.text.length / 4),
        cachedTokens: 0,
        cacheWriteTokens: 0,
        outputTokens: 50,
      };
      return reply?.kind ? reply : { kind: "complete", text: JSON.stringify(answer), usage };
    };
    const price = { input, cachedInput: input / 10, cacheWrite: input, output: input };
    return { name, price, ask, contextWindow: this.contextWindow };
  }
}
