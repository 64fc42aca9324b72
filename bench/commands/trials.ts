import { randomUUID } from "node:crypto";
import { soundLines } from "@demur/testkit/github";
import { actionJob, CLI, type Invocation, measure } from "../measure.js";
import { mergeCopies, type Project } from "./project.js";

interface Trial {
  name: string;
  /** What its output holds if it did its work. */
  prints: RegExp;
  /** Sets the project up for one run, which is not timed. */
  prepare(project: Project): Invocation | Promise<Invocation>;
}

const FINDING = /Flaw number0/;

/** In order: each finds the project as those before it left it. */
export const TRIALS: readonly Trial[] = [
  { name: "--version", prints: /^\d/, prepare: (project) => demur(project, "--version") },
  { name: "doctor", prints: /test-model/, prepare: (project) => demur(project, "doctor") },
  {
    name: "context",
    prints: /"attached"/,
    prepare: (project) => demur(project, "context", "symbol:main", "callers:charge", "--format", "json"),
  },
  { name: "review", prints: FINDING, prepare: (project) => demur(project, "review") },
  {
    name: "review --remember, one more line",
    prints: FINDING,
    async prepare(project: Project): Promise<Invocation> {
      await measure(demur(project, "review", "--remember"));
      pushLine(project);
      return demur(project, "review", "--remember");
    },
  },
  {
    name: "hook pre-push, one more line",
    prints: FINDING,
    prepare(project: Project): Invocation {
      const input = `refs/heads/feature ${pushLine(project)} refs/heads/feature ${"0".repeat(40)}\n`;
      return { ...demur(project, "hook", "pre-push", "origin"), input };
    },
  },
  { name: "state", prints: FINDING, prepare: (project) => demur(project, "state") },
  {
    name: "dismiss",
    prints: /dismissed/i,
    async prepare(project: Project): Promise<Invocation> {
      const { stdout } = await measure(demur(project, "state", "--format", "json"));
      const { fingerprint } = JSON.parse(stdout).findings[0];
      await measure(demur(project, "dismiss", fingerprint, "--undo"));
      return demur(project, "dismiss", fingerprint);
    },
  },
  { name: "backtest --limit 1", prints: /missed/, prepare: (project) => demur(project, "backtest", "--limit", "1") },
  {
    name: "mr --publish",
    prints: FINDING,
    prepare(project: Project): Invocation {
      const { mergeRequest, webUrl, env } = project.gitlab;
      mergeRequest.discussions = [];
      return { ...demur(project, "mr", `${webUrl}/-/merge_requests/7`, "--publish"), env: { ...project.env, ...env } };
    },
  },
  {
    name: "pr --publish",
    prints: FINDING,
    prepare(project: Project): Invocation {
      Object.assign(project.pull, { reviews: [], threads: [] });
      return demur(project, "pr", "7", "--publish");
    },
  },
  {
    name: "The Action, one more line",
    prints: FINDING,
    prepare(project: Project): Invocation {
      pushLine(project);
      return actionJob(project);
    },
  },
  {
    name: "stats",
    prints: /"raised": [1-9]/,
    prepare(project: Project): Invocation {
      if (project.pull.siblings.length === 0) mergeCopies(project);
      return demur(project, "stats", "--format", "json");
    },
  },
  { name: "learn", prints: /dismissed [1-9]/, prepare: (project) => demur(project, "learn") },
  {
    name: "init",
    prints: /demur\.yml/,
    prepare(project: Project): Invocation {
      project.repo.write({ ".demur.toml": null, ".github/workflows/demur.yml": null });
      return demur(project, "init", "--yes", "--model", "openai/gpt-5.4", "--action", "acme/demur@v1");
    },
  },
  {
    name: "trust",
    prints: /\.invalid/,
    prepare(project: Project): Invocation {
      // A provider on loopback needs no agreement. This one is only shown, and is new each time.
      const address = `https://${randomUUID()}.invalid/v1`;
      project.repo.write({ ".demur.toml": project.model.settings.replace(project.model.url, address) });
      return demur(project, "trust", "--yes");
    },
  },
];

function demur({ repo, env }: Project, ...args: string[]): Invocation {
  return { args: [CLI, ...args], directory: repo.dir, env };
}

/** Returns the new head. */
function pushLine({ repo }: Project): string {
  return repo.commit({ "src/pushed.ts": soundLines(`after${repo.git("rev-parse", "--short", "HEAD")}x`, 1) });
}
