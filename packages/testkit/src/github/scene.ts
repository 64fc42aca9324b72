import { createRepo, type Files, gitEnvironment, type TestRepo } from "../git/index.js";
import { type ModelCall, type ModelServer, type Scripted, startModelServer } from "../models/index.js";
import type { HostedPull } from "./pull.js";
import { type LoopbackGitHub, startGitHub } from "./server.js";

/** An empty pull request on a loopback GitHub, and a model that reports the lines made by `flaw`. */
export interface Scene {
  /** On the pull request's branch: to commit is to push. */
  repo: TestRepo;
  github: LoopbackGitHub;
  pull: HostedPull;
  model: ModelServer;
  /** Enough to run git, and to reach GitHub and the model. */
  env: Record<string, string>;
  close(): Promise<void>;
}

/** A line that the scene's model reports, with the message "Flaw NAME". */
export function flaw(name: string, severity = "blocker"): string {
  return `charge(card); // flaw ${severity} ${name};\n`;
}

/** Distinct lines with nothing wrong in them. */
export function soundLines(name: string, count: number): string {
  return Array.from({ length: count }, (_, index) => `export const ${name}${index + 1} = ${index + 1};\n`).join("");
}

/** `files` and `settings`, which follow the model's own, are committed to the base branch. */
export async function startScene(base: { files?: Files; settings?: string } = {}): Promise<Scene> {
  const repo = createRepo();
  const model = await startModelServer({ respond: (call) => answer(call, repo) });
  repo.commit({ ".demur.toml": `${model.settings}\n${base.settings ?? ""}\n`, ...base.files });
  repo.git("switch", "--quiet", "--create", "feature");
  const github = await startGitHub(repo);
  return {
    repo,
    github,
    pull: github.pull,
    model,
    env: { ...gitEnvironment(), ...github.env, ...model.env },
    async close(): Promise<void> {
      await Promise.all([github.close(), model.close()]);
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
