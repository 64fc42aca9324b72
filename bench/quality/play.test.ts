import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gitEnvironment } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { openExchange } from "./exchange.js";
import { readOptions } from "./options.js";
import { play } from "./play.js";

const PRICE = { input: 1, cachedInput: 1, cacheWrite: 1, output: 1 };
const half = (divisor) => `import { limit } from "./limit.js";\nexport const half = limit() / ${divisor};\n`;
const subject = {
  name: "unspoken-name",
  kind: "outside",
  pressure: false,
  title: "Halve the limit",
  description: "",
  defects: [{ why: "unspoken reason", places: [{ path: "half.js", start: 2, end: 2 }] }],
  secondPushFixes: true,
  source: {
    kind: "inline",
    base: { message: "Start", files: { "limit.js": "export function limit() {\n  return 4096;\n}\n" } },
    pushes: [
      { message: "One", files: { "half.js": half(0) } },
      { message: "Two", files: { "half.js": half(2) } },
    ],
  },
};
const finding = {
  path: "half.js",
  start_line: 2,
  end_line: 2,
  quote: "export const half = limit() / 0;",
  severity: "blocker",
  message: "Divides by zero",
  harm: "The limit is infinite",
};

it("walks through retrieval, verify and a second push as replies arrive", async () => {
  const folder = mkdtempSync(join(tmpdir(), "demur-exchange-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { settings } = readOptions(["--exchange", folder, "--retrieval", "on"], {});
  const run = () => {
    const { model, unanswered } = openExchange(folder, PRICE);
    return play(
      subject,
      { settings, models: { kind: "ready", deep: model, triage: model }, unanswered },
      gitEnvironment(),
    );
  };
  const step = async (replies) => {
    const { requests } = await run();
    const passes = requests.map((file) => {
      const text = readFileSync(file, "utf8");
      expect(text).not.toContain("unspoken");
      const [, pass] = /JSON in the schema "(\w+)"/.exec(text);
      writeFileSync(file.replace("request.md", "reply.json"), JSON.stringify(replies[pass](text)));
      return pass;
    });
    expect(passes.sort()).toEqual(Object.keys(replies).sort());
  };
  const all = (status) => (text) => ({
    results: [...new Set(text.match(/\b[0-9a-f]{16}\b/g))].map((id) => ({ id, status, reason: "Read it" })),
  });

  await step({ review: () => ({ findings: [finding], context_requests: ["symbol:limit"] }) });
  await step({ review: (text) => ({ findings: text.includes("return 4096") ? [finding] : [] }) });
  await step({ verify: all("confirmed") });
  await step({ review: () => ({ findings: [] }), recheck: all("fixed") });

  expect(await run()).toMatchObject({
    kind: "scored",
    score: { defects: [{ blocked: true }], falseAlarms: [], secondPush: { right: true } },
  });
  expect(readdirSync(folder).filter((name) => name.endsWith(".request.md"))).toHaveLength(5);
});
