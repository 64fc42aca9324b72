import { describe, expect, it } from "vitest";
import { buggy, filler, inTurn, PullRequest, REJECTED, reporting, ruling } from "./kit/index.js";

const GUARD = "requirePositive(amount);";
const CALLEE = "export function spend(amount) {\n  ledger.take(amount);\n}\n";
const GUARDED = CALLEE.replace("  ledger", `  ${GUARD}\n  ledger`);
const quoting = (path) => inTurn(reporting(), ruling("recheck", { status: "fixed", fixed_by: { path, quote: GUARD } }));
const asking = (...paths) => ({ recheck: { paths } });

async function blocked(settings) {
  const pull = new PullRequest({ "callee.ts": CALLEE }, settings);
  await pull.push({ "a.ts": buggy("alpha") });
  pull.script = quoting("callee.ts");
  return pull;
}

describe("a fix that no review named", () => {
  it("leaves the finding open, and says that no model looked", async () => {
    const { findings } = await (await blocked()).push({ "callee.ts": GUARDED });
    expect(findings).toMatchObject([{ status: "carried", reason: expect.stringContaining("no model") }]);
  });

  it.each([[["callee.ts"]], [["./callee.ts"]], [[]]])("clears it once someone asks, naming %j", async (paths) => {
    const pull = await blocked();
    await pull.push({ "callee.ts": GUARDED });
    const { passes, findings } = await pull.review({ recheck: { paths, by: "grace" } });
    expect([passes, findings]).toMatchObject([["recheck"], [{ status: "fixed", fixedBy: { path: "callee.ts" } }]]);
  });

  it("may have come from the base", async () => {
    const pull = await blocked();
    expect((await pull.commitOnBase({ "callee.ts": GUARDED }).mergeBaseIn().review()).verdict).toBe("request_changes");
    expect((await pull.review(asking("callee.ts"))).verdict).toBe("approve");
    expect((await pull.push({ "b.ts": "b();\n" })).verdict).toBe("approve");
  });

  it("is asked about again without a second request, if that recheck failed", async () => {
    const pull = await blocked();
    await pull.push({ "callee.ts": GUARDED });
    pull.script = () => REJECTED;
    expect((await pull.review(asking("callee.ts"))).findings[0].status).toBe("carried");
    pull.script = quoting("callee.ts");
    expect((await pull.review()).findings[0].status).toBe("fixed");
  });
});

it("asking clears nothing where nothing was edited", async () => {
  const pull = await blocked();
  expect((await pull.review({ recheck: { paths: [], by: "grace" } })).verdict).toBe("request_changes");
});

it("a flag left in a workflow pays for one recheck of a head and a path", async () => {
  const pull = await blocked();
  await pull.push({ "callee.ts": GUARDED });
  pull.script = inTurn(reporting(), ruling("recheck", { status: "present" }));
  expect((await pull.review(asking("callee.ts"))).passes).toEqual(["recheck"]);
  expect((await pull.review(asking("callee.ts"))).passes).toEqual([]);
  expect((await pull.review(asking("README.md"))).passes).toEqual([]);
  expect((await pull.push({ "b.ts": "b();\n" }, asking("callee.ts"))).passes).toContain("recheck");
});

it.each(["absent.ts", "../outside.ts", "/etc/passwd", ".demur.toml", "private/keys.ts", "private"])(
  "says why it cannot use the path %s",
  async (path) => {
    const pull = await blocked('ignore.paths = ["private/"]');
    await pull.commitOnBase({ ".demur.toml": "# Ours.\n", "private/keys.ts": GUARD }).mergeBaseIn().review();
    const { said, prompts, verdict } = await pull.review(asking(path));
    expect([said.join().includes(path), prompts, verdict]).toEqual([true, "", "request_changes"]);
  },
);

it("shows nothing that a named file held under a private name", async () => {
  const text = (line) => `${filler("pad", 12)}${line}`;
  const pull = new PullRequest({ "keys.txt": text("privateLine\n") });
  await pull.push({ "a.ts": buggy("alpha") });
  await pull
    .commitOnBase({ "keys.txt": null, "open.ts": text("") })
    .mergeBaseIn()
    .review();
  const { passes, prompts } = await pull.review({ ...asking("open.ts"), privatePaths: ["keys.txt"] });
  expect([passes, prompts.includes("privateLine")]).toEqual([["recheck"], false]);
});
