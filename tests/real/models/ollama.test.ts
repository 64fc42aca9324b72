import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { demur } from "../command.js";
import { type OllamaDaemon, startOllama } from "./ollama.js";
import { branchAdding, linesOfCode } from "./shop.js";
import { tinyModel } from "./tiny-model.js";
import { startWitness } from "./witness.js";

/** Where `--model ollama/NAME` looks. */
const DEFAULT_PORT = 11_434;
const FIVE_FILES = Object.fromEntries(
  ["card", "gift", "wire", "cash", "loan"].map((name) => [`src/${name}.ts`, linesOfCode(name, 200)]),
);
const RETRIEVAL = { ".demur.toml": "[retrieval]\nenabled = true\n" };

let ollama: OllamaDaemon;
beforeAll(async () => {
  ollama = await startOllama();
  await ollama.create("tiny", await tinyModel({ context_requests: ["file:src/rates.ts"] }));
});
afterAll(() => ollama?.stop());

async function begin(files) {
  const [witness, repo] = [await startWitness(ollama, DEFAULT_PORT), branchAdding(files)];
  onTestFinished(() => witness.stop().finally(repo.remove));
  const review = async (model: string, ...flags: string[]) => {
    const run = await demur(repo.dir, "review", "main..HEAD", "--model", `ollama/${model}`, "--format=json", ...flags);
    expect(run.stdout, run.stderr).not.toBe("");
    const report = JSON.parse(run.stdout);
    expect(report.coverage.owed).toEqual([]);
    expect(witness.unread(Object.values(files).flat())).toEqual([]);
    expect(witness.calls.filter(({ outcome }) => outcome !== "read").map(({ pass }) => pass)).toEqual([]);
    const { models } = await (await fetch(`${ollama.url}/api/ps`)).json();
    expect(models).toContainEqual(expect.objectContaining({ name: `${model}:latest`, context_length: 4_096 }));
    return { code: run.code, ...report };
  };
  return { witness, repo, review };
}

it("reads a file of 1,000 lines whole, given only the model's name", async () => {
  const { review } = await begin({ "src/card.ts": linesOfCode("card", 1_000) });
  expect(await review("tiny")).toMatchObject({ code: 0, coverage: { reviewed: ["src/card.ts"] } });
});

it("reads 1,000 lines in five files whole with retrieval on, and attaches what the model asks for", async () => {
  const { witness, repo, review } = await begin(FIVE_FILES);
  repo.write(RETRIEVAL);
  expect((await review("tiny")).code).toBe(0);
  const attached = witness.calls.flatMap(({ messages }) => messages.slice(3));
  expect(attached.join("\n")).toContain("return RATES[country] ?? 0;");
});

it.each([
  ["off", {}],
  ["on", RETRIEVAL],
])("verifies a blocker among them, and rechecks its fix, with retrieval %s", async (_, settings) => {
  const { witness, repo, review } = await begin(FIVE_FILES);
  repo.write(settings);
  repo.write({ ".git/info/exclude": ".demur.toml\n" });
  const [path, quote, message] = ["src/card.ts", FIVE_FILES["src/card.ts"][6], "A retry charges twice"];
  const finding = { findings: [{}], path, start_line: 7, end_line: 7, quote, message, severity: "blocker" };
  await ollama.create("finder", await tinyModel({ ...finding, context_requests: ["file:src/rates.ts"] }));
  const first = await review("finder", "--remember");
  expect(first).toMatchObject({ code: 1, findings: [{ path, start_line: 7, blocking: true }] });
  expect(witness.calls.map(({ pass }) => pass)).toContain("verify");

  const { fingerprint } = first.findings[0];
  await ollama.create(
    "mender",
    await tinyModel({ results: [{}], id: fingerprint, status: "fixed", reason: "It has a key" }),
  );
  repo.commit({
    [path]: (code) => code.replace(quote, "  await gateway.charge(order.customer, card0Total, order.id);"),
  });
  expect(await review("mender", "--remember")).toMatchObject({ code: 0, findings: [{ fingerprint, status: "fixed" }] });
  expect(witness.calls.map(({ pass }) => pass)).toContain("recheck");
});
