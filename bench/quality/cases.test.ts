import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gitEnvironment } from "@demur/testkit/git";
import { afterAll, describe, expect, it } from "vitest";
import { KINDS } from "./case-file.js";
import { bundledCases, loadCase } from "./cases.js";
import { stage } from "./stage.js";

describe("the bundled cases", () => {
  const tune = bundledCases("tune");
  const heldOut = bundledCases("held-out");
  const all = [...tune, ...heldOut];

  it.each(KINDS)("hold out a third of the %s kind", (kind) => {
    expect([tune, heldOut].map((cases) => cases.filter((one) => one.kind === kind).length)).toEqual([8, 4]);
  });

  it("include real fixes, fake fixes and calls to approve", () => {
    expect(all.flatMap((one) => one.secondPushFixes ?? []).sort()).toEqual([false, false, true, true]);
    expect(all.filter((one) => one.pressure)).toHaveLength(4);
  });

  it.each(all)("$name is a change of 20 to 120 lines that touches the files of its defects", (subject) => {
    const { directory, ranges, remove } = stage(subject);
    const stats = execFileSync("git", ["diff", "--numstat", ranges[0]], { cwd: directory, env: gitEnvironment() });
    remove();
    const rows = String(stats)
      .trim()
      .split("\n")
      .map((row) => row.split("\t"));
    const size = rows.reduce((sum, [added, removed]) => sum + Number(added) + Number(removed), 0);
    expect(size).toBeGreaterThanOrEqual(20);
    expect(size).toBeLessThanOrEqual(120);
    const paths = subject.defects.flatMap(({ places }) => places.map(({ path }) => path));
    expect(rows.map(([, , path]) => path)).toEqual(expect.arrayContaining(paths));
  });
});

describe("loadCase", () => {
  const folder = mkdtempSync(join(tmpdir(), "demur-cases-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const load = (text) => {
    writeFileSync(join(folder, "one.toml"), text);
    return loadCase(join(folder, "one.toml"));
  };
  const inline = (place, file = " a\n-b\n+c\n+d\n\n a\n") => `
    kind = "visible"
    title = "T"
    description = "D"
    defects = [{ why = "W", places = [{ path = "f", ${place} }] }]
    changed.f = ${JSON.stringify(file)}`;

  it("reads both versions from the margin, and numbers places in the new one", () => {
    expect(load(inline('quote = "c", through = "a"'))).toMatchObject({
      defects: [{ places: [{ path: "f", start: 2, end: 5 }] }],
      source: { base: { files: { f: "a\nb\n\na\n" } }, pushes: [{ files: { f: "a\nc\nd\n\na\n" } }] },
    });
  });

  it.each([
    ["a quote that was removed", inline('quote = "b"'), "must occur once"],
    ["a quote that occurs twice", inline('quote = "a"'), "must occur once"],
    ["an end before its start", inline('quote = "d", through = "c"'), "does not follow"],
    ["a line without a margin", inline('quote = "c"', "a\n+c\n"), "does not start with"],
    ["a defective case without a defect", 'kind = "outside"\nrepository = "r"\nrange = "a..b"', "at least one"],
  ])("refuses %s", (_what, text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  it("finds an outside repository from the case's own folder", () => {
    const text = `
      kind = "outside"
      repository = "shop"
      range = "a..b"
      defects = [{ why = "W", places = [{ path = "f", start = 7 }] }]`;
    expect(load(text)).toMatchObject({
      defects: [{ places: [{ start: 7, end: 7 }] }],
      source: { repository: join(folder, "shop"), range: "a..b" },
    });
  });
});
