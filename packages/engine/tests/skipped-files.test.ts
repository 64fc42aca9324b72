import { describe, expect, it } from "vitest";
import { githubToken } from "../src/secrets/samples.fixture.js";
import { buggy, filler, inTurn, naming, PullRequest, REJECTED, reporting } from "./kit/index.js";

const TOKEN = githubToken();
const bundle = (code: string): string => `${"var a=b(c);".repeat(20_000)}${code};var PRIVATE_LINE;\n`;
const statuses = ({ findings }) => findings.map(({ status, path }) => `${status} ${path}`);

describe.each(["app.min.js", "app.js.map", "yarn.lock"])("a token in %s", (path) => {
  it("blocks without being shown, until it is removed", async () => {
    const pull = new PullRequest({}, "retrieval.enabled = true");
    const { findings } = await pull.push({ [path]: bundle(`t="${TOKEN}",u="${githubToken("other")}"`) });
    expect(findings).toMatchObject([1, 2].map(() => ({ path, severity: "blocker", code: [] })));
    const question = { fingerprint: findings[0].fingerprint, comments: [{ author: "grace", body: "Why?" }] };
    expect((await pull.review({ refresh: { question } })).prompts).not.toContain("var a=");
    expect(statuses(await pull.push({ [path]: bundle(`t="${TOKEN}"`) }))).toEqual([`carried ${path}`, `fixed ${path}`]);
    expect((await pull.push({ [path]: bundle("t=load()") })).verdict).toBe("approve");
  });

  it("still blocks when it was moved there", async () => {
    const pull = new PullRequest();
    await pull.push({ "config.js": `export const token = "${TOKEN}";\n` });
    const { verdict, prompts } = await pull.push({
      "config.js": "export const token = t;\n",
      [path]: bundle(`t="${TOKEN}"`),
    });
    expect([verdict, prompts.includes(TOKEN), prompts.includes("var a=")]).toEqual(["request_changes", false, false]);
  });

  it("is no finding if the base held it", async () => {
    const pull = new PullRequest({ [path]: bundle(`t="${TOKEN}"`) });
    expect((await pull.push({ [path]: bundle(`other="${TOKEN}"`) })).findings).toEqual([]);
  });
});

it("a bundle that is built again under another name brings no finding of the base's", async () => {
  const pull = new PullRequest({ "app.1.min.js": `a="${TOKEN}"\n` });
  expect((await pull.push({ "app.1.min.js": null, "app.2.min.js": `b="${TOKEN}"\n` })).findings).toEqual([]);
});

it.each(["app.min.js", "yarn.lock"])("a conflict in %s blocks", async (path) => {
  const { verdict } = await new PullRequest().push({ [path]: "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n" });
  expect(verdict).toBe("request_changes");
});

const ATTRIBUTES = {
  ".gitattributes": "gen/** linguist-generated\n",
  "deep/gen/.gitattributes": "*.ts linguist-generated\n",
};
const SETTINGS = 'ignore.paths = ["private/"]\nretrieval.enabled = true';

describe.each([
  ["gen/lib.ts", filler("lib", 20)],
  ["deep/gen/lib.ts", filler("lib", 20)],
  ["private/lib.ts", filler("lib", 20)],
  ["lib.min.js", filler("lib", 20)],
  ["yarn.lock", filler("lib", 20)],
  ["rows.csv", `${"x".repeat(400)}\n`.repeat(700)],
])("a line that stood only in %s", (path, kept) => {
  const withLine = `const PRIVATE_LINE = 1;\n${kept}`;
  const moved = { [path]: null, "src/lib.ts": kept };
  const edited = { "a.ts": `${buggy("alpha")}more();\n` };

  describe.each(["the base", "the change"])("of %s", (holder) => {
    async function blocked() {
      const pull = new PullRequest({ ...ATTRIBUTES, ...(holder === "the base" && { [path]: withLine }) }, SETTINGS);
      await pull.push({ "a.ts": buggy("alpha"), [path]: withLine });
      return pull;
    }

    it("reaches no pass after a rename, now or in a later push", async () => {
      const pull = await blocked();
      pull.script = naming();
      const first = await pull.push({ ...moved, ...edited });
      const second = await pull.push({ "src/lib.ts": `${kept}more();\n`, "a.ts": buggy("alpha") });
      const asked = await pull.review({ recheck: { paths: ["src/lib.ts"], by: "grace" } });
      expect([second.passes.includes("recheck"), asked.passes]).toEqual([true, ["recheck"]]);
      expect([first, second, asked].some(({ prompts }) => prompts.includes("PRIVATE_LINE"))).toBe(false);
    });

    it("reaches no pass that pays for an owed file", async () => {
      const pull = await blocked();
      pull.script = () => REJECTED;
      await pull.push({ ...moved, ...edited });
      pull.script = undefined;
      const { passes, prompts } = await pull.review();
      expect([passes.includes("review"), prompts.includes("PRIVATE_LINE")]).toEqual([true, false]);
    });

    it("reaches no recheck that names its file", async () => {
      const pull = await blocked();
      await pull.push({ [path]: `const PRIVATE_LINE = 2;\n${kept}` });
      const { prompts, said } = await pull.review({ recheck: { paths: [path] } });
      expect([prompts, said.join()]).toEqual(["", expect.stringContaining("was not shown")]);
    });

    it("reaches no recheck of code that was partly moved there", async () => {
      const pull = await blocked();
      pull.script = inTurn(reporting(), naming());
      const copy = buggy("alpha").replace("spend(", "spend(PRIVATE_LINE, ");
      const { prompts } = await pull.push({ "a.ts": "other();\n", [path]: withLine + copy });
      expect(prompts).not.toContain("PRIVATE_LINE");
    });
  });
});

it("the records of a table that is no longer bulk data reach no recheck", async () => {
  const pull = new PullRequest({ "rows.csv": "PRIVATE_LINE,1\n".repeat(20_000) });
  await pull.push({ "a.ts": buggy("alpha") });
  await pull.push({ "rows.csv": "a,b\n" });
  const { prompts } = await pull.review({ recheck: { paths: ["rows.csv"] } });
  expect([prompts.includes("a,b"), prompts.includes("PRIVATE_LINE")]).toEqual([true, false]);
});

it.each([
  ["lib/tax.ts", true],
  ["gen/tax.ts", false],
  ["deep/gen/tax.ts", false],
])("a definition in %s comes unasked: %s", async (path, isShown) => {
  const pull = new PullRequest(
    { ...ATTRIBUTES, [path]: "export function taxOf(order) {\n  return PRIVATE_LINE;\n}\n" },
    SETTINGS,
  );
  const { prompts } = await pull.push({ "a.ts": "export function total(order) {\n  return taxOf(order);\n}\n" });
  expect(prompts.includes("PRIVATE_LINE")).toBe(isShown);
});
