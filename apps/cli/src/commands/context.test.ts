import { generateKeyPairSync } from "node:crypto";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { runProgram } from "../program.js";

const CART = "class Cart:\n    def total(self):\n        return 1\n";

function aRepo(files) {
  const repo = createRepo();
  onTestFinished(repo.remove);
  repo.commit(files);
  return repo;
}

async function context(repo, args, env = {}) {
  const run = { stdout: "", stderr: "" };
  const terminal = {
    print: (text) => (run.stdout += text),
    printJson: (value) => (run.stdout += JSON.stringify(value)),
    tell: (line) => (run.stderr += line),
  };
  const host = { env: { ...gitEnvironment(), ...env }, terminal, signal: new AbortController().signal };
  const code = await runProgram(["-C", repo.dir, "context", ...args], host);
  return { ...run, code };
}

const answersOf = async (repo, args) => JSON.parse((await context(repo, ["--format", "json", ...args])).stdout).answers;
const statusesOf = async (repo, args) => (await answersOf(repo, args)).map(({ status }) => status);

it("prints the public JSON", async () => {
  expect(await answersOf(aRepo({ "cart.py": CART }), ["symbol:total", "symbol:absent"])).toEqual([
    {
      request: "symbol:total",
      status: "attached",
      excerpts: [{ path: "cart.py", line: 2, start_line: 1, end_line: 3, within: "Cart", text: CART.trimEnd() }],
      more: 0,
    },
    { request: "symbol:absent", status: "not_found", excerpts: [], more: 0 },
  ]);
});

it("exits 0 without a key, a price or an answer, and says how a name begins", async () => {
  const repo = aRepo({ ".demur.toml": '[models.deep]\nprovider = "openai"\nname = "unheard-of"\n' });
  expect(await context(repo, ["total"])).toMatchObject({
    code: 0,
    stdout: "total: nothing found\n",
    stderr: expect.stringContaining("symbol:"),
  });
});

it("refuses ignored paths, the given settings and the key file of a provider that is not in use", async () => {
  const settings = '[ignore]\npaths = ["private/"]\n[providers.openai]\nkey_file = "key.txt"\n';
  const repo = aRepo({ "ci.toml": settings, "private/a.py": CART, "key.txt": "a-key-of-our-own\n" });
  const names = ["file:ci.toml", "file:private/a.py", "file:key.txt", "symbol:Cart"];
  expect(await statusesOf(repo, ["--config", "ci.toml", ...names])).toEqual([
    "refused",
    "refused",
    "refused",
    "not_found",
  ]);
});

it("masks our own keys, and the middle of a private key", async () => {
  const pem = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" });
  const repo = aRepo({ "id.txt": pem, "notes.txt": "the key is a-key-of-our-own\n" });
  const { stdout } = await context(repo, ["file:id.txt#L3", "file:notes.txt"], { OPENAI_API_KEY: "a-key-of-our-own" });
  expect(stdout).toContain("the key is [masked]");
  expect(stdout).not.toContain(pem.split("\n")[2]);
});

it("takes its room from --max-kb, else from the settings", async () => {
  const repo = aRepo({ ".demur.toml": "[retrieval]\nmax_kb = 1\n", "large.txt": "x\n".repeat(700), "cart.py": CART });
  const names = ["file:large.txt", "file:cart.py"];
  expect(await statusesOf(repo, names)).toEqual(["unavailable", "attached"]);
  expect(await statusesOf(repo, ["--max-kb", "2", ...names])).toEqual(["attached", "attached"]);
  expect((await context(repo, ["--max-kb", "lots", ...names])).code).toBe(2);
});

it("looks in a commit with --rev, and from a file with --near", async () => {
  const repo = aRepo({ "a/cart.py": CART, "b/cart.py": CART });
  repo.write({ "a/cart.py": null, "b/cart.py": null });
  const [{ excerpts }] = await answersOf(repo, ["--rev", "main", "--near", "b/till.py", "symbol:Cart"]);
  expect(excerpts.map(({ path }) => path)).toEqual(["b/cart.py", "a/cart.py"]);
  expect((await context(repo, ["--rev", "absent", "symbol:Cart"])).stderr).toContain("names no commit");
});

it.each(["text", "markdown"])("keeps indentation and sends no terminal escapes in %s", async (format) => {
  const repo = aRepo({ "a.txt": "\t  red \u001b[31m\r\n```\n" });
  const { stdout } = await context(repo, ["--format", format, "file:a.txt", "file:\u001b[2J"]);
  expect(stdout).toContain("\t  red <U+001B>[31m\n");
  expect(stdout).not.toContain("\u001b");
});

it("shows the names in a .env file, and neither shows nor confirms its values", async () => {
  const answers = await answersOf(aRepo({ "prod.env": 'HOST="db.internal"\n' }), [
    "file:prod.env",
    "string:db.internal",
  ]);
  expect(answers).toMatchObject([{ excerpts: [{ text: 'HOST="[masked]"' }] }, { status: "not_found" }]);
});
