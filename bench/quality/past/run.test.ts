import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { readOptions } from "../options.js";
import { runPastCases } from "./run.js";

const REPLY = JSON.stringify({
  findings: [{ path: "a.js", start_line: 2, end_line: 2, severity: "warning", message: "Divides by zero" }],
});

it.each(["--exchange", "--baseline"])("scores a backtest's cases once %s has the reply", async (flag) => {
  const [repo, folder] = [createRepo(), mkdtempSync(join(tmpdir(), "demur-past-"))];
  onTestFinished(() => {
    repo.remove();
    rmSync(folder, { recursive: true });
  });
  const [, commit, fix] = [1, 0, 2].map((divisor) =>
    repo.commit({ "a.js": `function half(x) {\n  return x / ${divisor};\n}\n` }, `Divide by ${divisor}`),
  );
  const list = join(folder, "cases.json");
  writeFileSync(list, JSON.stringify({ cases: [{ commit, fix }] }));
  const run = () => runPastCases(repo.dir, readOptions([list, "--clones", repo.dir, flag, folder], {}));

  const pending = await run();
  expect(pending.complete).toBe(false);
  writeFileSync(pending.lines.at(-1)?.replace("request.md", "reply.json") ?? "", REPLY);
  const { lines, complete } = await run();
  expect(complete).toBe(true);
  expect(lines.join("\n")).toMatch(/FLAGGED.*\n {2}defect: Divide by 2\n {2}warning a.js:2-2 Divides by zero/);
});
