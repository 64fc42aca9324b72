// How long a push takes with findings open, against a first review of the same lines. Build the command first.
// Usage: npx tsx bench/push/run.ts [WORD], where a word picks the shapes whose names hold it.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { ModelCall, Scripted } from "@demur/testkit/models";
import { claimsIn, knownIn, rowsIn } from "../../packages/engine/tests/kit/index.js";
import { median, report } from "../figures.js";
import { repoOf } from "../scale/changes.js";
import { type Measurement, measureReview } from "../scale/measure.js";
import { FLAW, GUARD, type PushShape, pushShapes } from "./shapes.js";

const PAIRS = 5;

function reportFlaws({ pass, text }: ModelCall): Scripted {
  if (pass !== "review") return { results: [] };
  const findings = rowsIn(text)
    .filter((row) => row.text.includes(FLAW))
    .map(({ path, line, text: quote }) => ({
      path,
      start_line: line,
      end_line: line,
      quote,
      severity: "blocker",
      message: "Pays twice",
    }));
  return { findings };
}

/** A review that is shown a fix names every finding that it is told of, which is the most work that one can cause. */
function seeFixes({ pass, text }: ModelCall): Scripted {
  const isShown = text.includes("payOnce") || text.includes(GUARD);
  if (pass === "review") return { json: { findings: [], bears_on: isShown ? knownIn(text).map(({ id }) => id) : [] } };
  const quote = text.includes(GUARD) ? GUARD : "payOnce(order, items,";
  return {
    results: claimsIn(text).map(({ id, path }) => ({ id, status: "fixed", reason: "", fixed_by: { path, quote } })),
  };
}

async function measure({ name, first, push, open, fixed, amended }: PushShape): Promise<void> {
  const repo = repoOf([["README.md", "shop\n"]], first, push);
  const [saved, state] = [join(repo.dir, ".git/first"), join(repo.dir, ".git/state")];
  try {
    const base = repo.git("rev-parse", "main~2");
    await measureReview(repo.dir, { args: [`${base}..main~1`, "--state", saved], respond: reportFlaws });
    if (amended) {
      repo.git("update-ref", "refs/heads/main", repo.git("commit-tree", "-p", base, "-m", "Amend", "main^{tree}"));
      repo.git("reflog", "expire", "--expire=now", "--all");
      repo.git("gc", "--quiet", "--prune=now");
    }
    const pairs: Record<"fresh" | "pushed", Measurement>[] = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      copyFileSync(saved, state);
      const pushed = await measureReview(repo.dir, { args: [`${base}..main`, "--state", state], respond: seeFixes });
      const statuses: string[] = JSON.parse(pushed.stdout).findings.map(({ status }: { status: string }) => status);
      const count = (status: string): number => statuses.filter((each) => each === status).length;
      if (count("carried") !== open || count("fixed") !== fixed)
        throw new Error(`${name}: ${count("fixed")} of ${statuses.length} fixed.`);
      pairs.push({ pushed, fresh: await measureReview(repo.dir) });
    }
    const told = (run: "fresh" | "pushed"): string => {
      const middle = (key: "ms" | "megabytes" | "calls"): number =>
        Math.round(median(pairs.map((pair) => pair[run][key])));
      return `${middle("ms")} ms, ${middle("megabytes")} MB, ${middle("calls")} calls`;
    };
    report(
      name,
      median(pairs.map(({ pushed, fresh }) => pushed.ms / fresh.ms)),
      2,
      `${told("pushed")} against ${told("fresh")}`,
    );
  } finally {
    repo.remove();
  }
}

for (const shape of pushShapes()) if (shape.name.includes(process.argv[2] ?? "")) await measure(shape);
