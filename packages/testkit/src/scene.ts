import { createRepo, type Files, gitEnvironment, type TestRepo } from "./git/index.js";
import { type ModelCall, type ModelServer, type Scripted, startModelServer } from "./models/index.js";

/** An empty branch on a loopback host, and a model that reports the lines made by `flaw`. */
export interface HostedScene<Host> {
  /** On the branch `feature`: to commit is to push. */
  repo: TestRepo;
  host: Host;
  model: ModelServer;
  /** Enough to run git, and to reach the host and the model. */
  env: Record<string, string>;
  close(): Promise<void>;
}

/** What is committed to the base branch. `settings` follow the model's own. */
export interface SceneBase {
  files?: Files;
  settings?: string;
}

/** A line that the scene's model reports, with the message "Flaw NAME". */
export function flaw(name: string, severity = "blocker"): string {
  return `charge(card); // flaw ${severity} ${name};\n`;
}

/** Distinct lines with nothing wrong in them. */
export function soundLines(name: string, count: number): string {
  return Array.from({ length: count }, (_, index) => `export const ${name}${index + 1} = ${index + 1};\n`).join("");
}

export async function startHostedScene<Host extends { env: Record<string, string>; close(): Promise<void> }>(
  base: SceneBase,
  startHost: (repo: TestRepo) => Promise<Host>,
): Promise<HostedScene<Host>> {
  const repo = createRepo();
  const model = await startModelServer({ respond: (call) => answer(call, repo) });
  repo.commit({ ".demur.toml": `${model.settings}\n${base.settings ?? ""}\n`, ...base.files });
  repo.git("switch", "--quiet", "--create", "feature");
  const host = await startHost(repo);
  return {
    repo,
    host,
    model,
    env: { ...gitEnvironment(), ...host.env, ...model.env },
    async close(): Promise<void> {
      await Promise.all([host.close(), model.close()]);
      repo.remove();
    },
  };
}

function answer({ pass, text }: ModelCall, repo: TestRepo): Scripted {
  if (pass === "recheck" || pass === "verify") {
    // A flaw that survives an edit is kept open by the review pass, which reports it again.
    const status = pass === "recheck" ? "fixed" : "confirmed";
    return { results: [...new Set(text.match(/\b[0-9a-f]{16}\b/g))].map((id) => ({ id, status, reason: "I looked" })) };
  }
  if (pass === "answer") return { json: { reply: "A retry runs this line again." } };
  if (!text.includes("// flaw ")) return { findings: [] };
  const rows = tryGrep(repo).matchAll(/^(.+)\0(\d+)\0(.*\/\/ flaw (\w+) (\w+);)/gm);
  const findings = [...rows]
    .filter(([, , , quote = ""]) => text.includes(quote))
    .map(([, path, line, quote, severity, name]) => {
      const place = { path, start_line: Number(line), end_line: Number(line), quote };
      return { ...place, severity, message: `Flaw ${name}`, harm: "The card is charged twice." };
    });
  return { findings };
}

function tryGrep(repo: TestRepo): string {
  try {
    return repo.git("grep", "--text", "--null", "--line-number", "// flaw ");
  } catch {
    // git grep fails when nothing matches.
    return "";
  }
}

/** A model whose rechecks say that `quote` fixed every finding, if they are shown it. With `names`, its reviews say so too. */
export function seeingFix(path: string, quote: string, names: boolean): (call: ModelCall) => Scripted {
  return ({ pass, text }) => {
    const ids = [...new Set(text.match(/\b[0-9a-f]{16}\b/g))];
    if (pass === "review") return { json: { findings: [], bears_on: names && text.includes(quote) ? ids : [] } };
    const ruling = text.includes(quote) ? { status: "fixed", fixed_by: { path, quote } } : { status: "present" };
    return { results: ids.map((id) => ({ id, reason: "I looked", ...ruling })) };
  };
}
