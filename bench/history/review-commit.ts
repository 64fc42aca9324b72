import { spawnSync } from "node:child_process";
import * as z from "zod";
import { git } from "../git.js";

const listed = z.array(z.object({ path: z.string() }));
const reportSchema = z.object({
  verdict: z.string(),
  findings: z.array(z.object({ path: z.string(), start_line: z.number(), message: z.string() })),
  coverage: z.object({ reviewed: z.array(z.string()), skipped: listed, owed: listed }),
});

export interface CommitOutcome {
  /** Each way in which the run went wrong. */
  faults: string[];
  findings: string[];
  reviewed: number;
  skipped: number;
}

export interface ReplaySetup {
  repository: string;
  /** The built command. */
  command: string;
  /** An empty settings file, so that the repository's own cannot name a model. */
  settings: string;
}

const EXIT_CODES: Record<string, number> = { approve: 0, request_changes: 1 };
const OUTPUT = { encoding: "utf8", maxBuffer: 1 << 30 } as const;

/** Reviews one commit against its first parent, and holds the report against git's own list of what changed. */
export function reviewCommit(
  { repository, command, settings }: ReplaySetup,
  parent: string,
  commit: string,
): CommitOutcome {
  const args = [command, "review", `${parent}..${commit}`, "-C", repository, "--config", settings, "--format", "json"];
  const run = spawnSync(process.execPath, args, {
    ...OUTPUT,
    env: { ...process.env, DEMUR_MODEL: "" },
    timeout: 300_000,
  });
  const report = readReport(run.stdout);
  if (!report || run.status !== EXIT_CODES[report.verdict]) {
    const fault = `ended with ${run.status ?? run.signal} and ${report?.verdict ?? "no report"}: ${run.stderr.trim()}`;
    return { faults: [fault], findings: [], reviewed: 0, skipped: 0 };
  }

  const { reviewed, skipped, owed } = report.coverage;
  const names = git(repository, "diff-tree", "-r", "-z", "--name-only", "--find-renames", "-l0", parent, commit);
  const unaccounted = new Set(names.split("\0").filter(Boolean));
  const faults = owed.map(({ path }) => `${path} is owed`);
  for (const path of [...reviewed, ...skipped.map(({ path }) => path)]) {
    if (!unaccounted.delete(path)) faults.push(`${path} is listed twice, or did not change`);
  }
  for (const path of unaccounted) faults.push(`${path} is neither reviewed nor skipped`);

  const findings = report.findings.map(({ path, start_line, message }) => `${path}:${start_line} ${message}`);
  return { faults, findings, reviewed: reviewed.length, skipped: skipped.length };
}

function readReport(stdout: string): z.output<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(stdout));
  } catch {
    return undefined;
  }
}
