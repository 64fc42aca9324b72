import { expect, it } from "vitest";
import { standingRulings } from "./rulings.js";

const CHANGE = {
  files: { get: (path) => (/\.(?:png|gone)$/.test(path) ? undefined : {}) },
  whole: {
    skipRule: (path) => (/\.(?:ts|png|gone)$/.test(path) ? undefined : "ignored"),
    isChecked: (path) => !path.endsWith(".js"),
    patches: [{ path: "a.png", after: {} }, { path: "a.gone" }],
  },
};

it.each([
  ["model", "a.ts", "lines", 0, true, undefined],
  ["model", "a.ts", "nearby", 1, true, undefined],
  ["model", "a.gone", "lines", 0, true, undefined],
  ["model", "a.ts", "nearby", 0, true, "stands unchanged"],
  ["model", "a.ts", "lines", 0, false, "undecided no-model"],
  ["model", "a.lock", "lines", 0, true, "undecided in-skipped-file"],
  ["model", "a.lock", "nearby", 1, true, "stands in-skipped-file"],
  ["model", "a.png", "lines", 0, true, "undecided in-skipped-file"],
  ["credential", "a.ts", "lines", 0, false, "fixed check-passes"],
  ["credential", "a.lock", "lines", 0, false, "fixed check-passes"],
  ["credential", "a.min.js", "lines", 0, false, "undecided in-skipped-file"],
  ["credential", "a.png", "lines", 0, false, "undecided in-skipped-file"],
  ["settings", "a.min.js", "lines", 0, false, "fixed check-passes"],
  ["credential", "a.ts", undefined, 0, false, undefined],
])(
  "a %s finding in %s, due for %s, with %i lines to quote and a model: %s, is %s",
  (source, path, recheck, lines, hasModel, outcome) => {
    const tracked = {
      finding: { fingerprint: "id", source, path },
      recheck,
      evidence: lines ? { changed: [{}] } : undefined,
    };
    const ruling = standingRulings([tracked], CHANGE, hasModel).get("id");
    expect(ruling && `${ruling.status} ${ruling.reason.kind}`).toBe(outcome);
  },
);
