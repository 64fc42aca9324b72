import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { git } from "../git.js";
import { type ReplaySetup, reviewCommit } from "./review-commit.js";

const USAGE = `Usage: npx tsx bench/history/run.ts REPOSITORY [--commits 200] [--until HEAD] [--command FILE]

Reviews consecutive first-parent commits with the built command and no model. Prints every finding, and fails if a run
crashes or leaves a changed file neither reviewed nor skipped. Build the command first.`;

function main(): number {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      commits: { type: "string", default: "200" },
      until: { type: "string", default: "HEAD" },
      command: { type: "string", default: fileURLToPath(new URL("../../apps/cli/dist/cli.js", import.meta.url)) },
    },
  });
  const [repository] = positionals;
  if (!repository || !/^[1-9]\d*$/.test(values.commits) || !existsSync(values.command)) {
    console.error(USAGE);
    return 2;
  }

  const scratch = mkdtempSync(join(tmpdir(), "demur-history-"));
  try {
    const settings = join(scratch, "empty.toml");
    writeFileSync(settings, "");
    const commits = git(
      repository,
      "rev-list",
      "--first-parent",
      "--parents",
      "-n",
      values.commits,
      values.until,
      "--",
    );
    return walk({ repository: resolve(repository), command: values.command, settings }, commits.trim().split("\n"));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Each line names a commit and then its parents. */
function walk(setup: ReplaySetup, lines: readonly string[]): number {
  const totals = { commits: 0, reviewed: 0, skipped: 0, findings: 0, faults: 0 };
  for (const line of lines.toReversed()) {
    const [commit, parent] = line.split(" ");
    if (!commit || !parent) continue;
    const { faults, findings, reviewed, skipped } = reviewCommit(setup, parent, commit);
    for (const finding of findings) console.log(`${commit.slice(0, 10)} finding ${finding}`);
    for (const fault of faults) console.log(`${commit.slice(0, 10)} FAULT ${fault}`);
    totals.commits++;
    totals.reviewed += reviewed;
    totals.skipped += skipped;
    totals.findings += findings.length;
    totals.faults += faults.length;
  }
  console.table([totals]);
  return totals.faults === 0 && totals.commits > 0 ? 0 : 1;
}

process.exitCode = main();
