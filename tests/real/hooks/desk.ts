import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { type ModelServer, startModelServer } from "@demur/testkit/models";
import { onTestFinished } from "vitest";
import { claimsIn } from "../../../packages/engine/tests/kit/index.js";
import { publishRelease } from "../../../scripts/release-branch.js";
import { ROOT } from "../../../scripts/workspace.mjs";

export interface HookedClone {
  /** On `main`, which holds settings for `model` and has not been pushed. */
  repo: TestRepo;
  remote: TestRepo;
  model: ModelServer;
  /** Runs a program in `repo`. `log` is its stdout and stderr. */
  run(program: string, ...args: string[]): Promise<{ code: number; log: string }>;
}

export const FLAW = "chargeTwice(order);";
export const FIX = "chargeOnce(order);";

/** The first code block under a heading of the manual's page on hooks. */
export function recipe(heading: string): string {
  const page = readFileSync(join(ROOT, "docs/hooks.md"), "utf8");
  return /```\w+\n(.*?)```/s.exec(page.slice(page.indexOf(`\n## ${heading}\n`)))?.[1] ?? "";
}

function temporaryRepo(...flags: string[]): TestRepo {
  const repo = createRepo(...flags);
  onTestFinished(repo.remove);
  return repo;
}

/** The model blocks on `FLAW` in pay.ts, and finds fixed whatever it is asked about again. */
export async function openDesk({ onPath }: { onPath: boolean }): Promise<HookedClone> {
  const model = await startModelServer();
  onTestFinished(() => model.close());
  model.respond = ({ pass, text }) => {
    const finding = { path: "pay.ts", start_line: 1, end_line: 1, quote: FLAW, severity: "blocker" };
    const findings = text.includes(FLAW) && !text.includes(FIX) ? [finding] : [];
    if (pass === "review")
      return { findings: findings.map((each) => ({ ...each, message: "Charged twice", harm: "Loss." })) };
    const claims = pass === "recheck" ? claimsIn(text) : [];
    return { results: claims.map(({ id }) => ({ id, status: "fixed", reason: "It charges once." })) };
  };
  const [repo, remote, home] = [temporaryRepo(), temporaryRepo("--bare"), temporaryRepo()];
  repo.commit({ ".demur.toml": model.settings });
  repo.git("remote", "add", "origin", remote.dir);
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, "apps/cli/dist/cli.js")}" "$@"\n`;
  if (onPath) writeFileSync(join(home.dir, "demur"), launcher, { mode: 0o755 });
  const env = {
    ...{ ...gitEnvironment(), ...model.env, HOME: home.dir, NO_COLOR: "1" },
    PATH: [home.dir, process.env.PATH].join(delimiter),
    ...{ npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" },
  };
  const run: HookedClone["run"] = (program, ...args) =>
    new Promise((resolve) => {
      execFile(program, args, { cwd: repo.dir, env }, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code ?? Number.NaN) : 0, log: stdout + stderr }),
      );
    });
  return { repo, remote, model, run };
}

/** A repository that holds the built command as release `v1.0.0`. */
export function releasedDemur(): string {
  const [project, remote] = [temporaryRepo(), temporaryRepo("--bare")];
  const copy = (...paths: string[]): void => {
    for (const path of paths) cpSync(join(ROOT, path), join(project.dir, path), { recursive: true });
  };
  copy(
    ".pre-commit-hooks.yaml",
    ".gitignore",
    "action.yml",
    "demur.schema.json",
    "LICENSE",
    "README.md",
    ".changeset/config.json",
  );
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  project.commit({ "package.json": JSON.stringify({ ...manifest, version: "1.0.0" }) });
  project.git("config", "user.name", "Test");
  project.git("config", "user.email", "test@example.invalid");
  const release = publishRelease(project.dir, remote.dir, () => copy("apps/cli/dist", "apps/action/dist"));
  if (release.kind === "refused") throw new Error(release.reason);
  return remote.dir;
}
