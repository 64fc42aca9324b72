import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { jobTemplate } from "./job-template.js";

it.each([
  ["push", 0, "[]\n"],
  ["merge_request_event", 1, "mr --publish --format codequality\n"],
])("has a script that leaves a report in a pipeline for a %s", (source, status, report) => {
  const cwd = mkdtempSync(join(tmpdir(), "demur-job-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "npm"), "#!/bin/sh\n", { mode: 0o755 });
  writeFileSync(join(cwd, "demur"), '#!/bin/sh\necho "$@"; exit 1\n', { mode: 0o755 });
  const [, script] = /\n {2}script:\n(.*)\n {2}artifacts:/s.exec(jobTemplate());
  const env = { PATH: cwd, CI_PIPELINE_SOURCE: source };
  expect(spawnSync("/bin/sh", ["-ec", script.replace(/^ +- /gm, "")], { cwd, env }).status).toBe(status);
  expect(readFileSync(join(cwd, "gl-code-quality-report.json"), "utf8")).toBe(report);
});
