import { describe, expect, it } from "vitest";
import { PullRequest } from "./kit/index.js";

const ON = 'retrieval.enabled = true\nignore.paths = ["private/"]';
const FILES = {
  "lib.ts": "export function helper(a) {\n  return HELPER_BODY;\n}\n",
  "use.ts": "export function user() {\n  helper(FROM_CALLER);\n}\n",
  "lib.test.ts": 'it("helps", () => {\n  helper(FROM_TEST);\n});\n',
  "private/plan.ts": "HIDDEN();\n",
  "shortcut.ts": { link: "private/plan.ts" },
  ".demur.toml": "# HIDDEN\n",
  "model.key": "HIDDEN\n",
};

function asking(name, settings = ON, request = {}) {
  const pull = new PullRequest(FILES, settings);
  pull.script = (_call, answer) => Object.assign(answer, { context_requests: [name] });
  return pull.push({ "a.ts": "unrelated();\n" }, { privatePaths: ["model.key"], ...request });
}

describe("a pass that asks", () => {
  it.each([
    ["file:lib.ts", "HELPER_BODY"],
    ["file:use.ts#L2-L2", "FROM_CALLER"],
    ["symbol:helper", "HELPER_BODY"],
    ["callers:helper", "FROM_CALLER"],
    ["tests:helper", "FROM_TEST"],
    ["symbol:absent", "symbol:absent: nothing found"],
  ])("for %s is run again with it", async (name, shown) => {
    const { calls, said } = await asking(name);
    expect(calls.map(({ text }) => text.includes(shown))).toEqual([false, true]);
    expect(said.join()).toContain(name);
  });

  it.each(["file:private/plan.ts", "file:shortcut.ts", "file:.demur.toml", "file:model.key", "file:../lib.ts"])(
    "for %s is refused",
    async (name) => {
      const { calls, prompts } = await asking(name);
      expect(calls).toHaveLength(2);
      expect(prompts).not.toMatch(/HIDDEN|HELPER_BODY/);
    },
  );

  it.each([
    ["retrieval is off", "", {}],
    ["the pull request is from a fork", ON, { fork: true }],
  ])("gets nothing when %s", async (_when, settings, request) => {
    expect(await asking("file:lib.ts", settings, request)).toMatchObject({ passes: ["review"], verdict: "approve" });
  });
});
