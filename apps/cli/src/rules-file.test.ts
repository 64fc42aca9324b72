import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { addToRulesFile } from "./rules-file.js";

const RULES = [{ match: ["/jobs/"], instruction: "Trust cron.", sources: [{ url: "t#1", pull: { name: "#8" } }] }];
const OLD = "# Café\r\n";
const NEW = `${OLD}\r\n## Rules from dismissed findings\r\n\r\n- In \`/jobs/\`: Trust cron. ([#8](t#1))\r\n`;

function aRoot() {
  const outside = mkdtempSync(join(tmpdir(), "demur-rules-"));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const root = join(outside, "repo");
  mkdirSync(join(root, ".git"), { recursive: true });
  return { root, file: join(root, "REVIEW.md") };
}

it.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("keeps a file in %s, and its mode", async (_name, encode) => {
  const { root, file } = aRoot();
  writeFileSync(file, encode(OLD), { mode: 0o600 });
  const { mode } = statSync(file);
  await addToRulesFile(root, RULES);
  expect([readFileSync(file), statSync(file).mode, readdirSync(root)]).toEqual([
    encode(NEW),
    mode,
    [".git", "REVIEW.md"],
  ]);
});

it.each([
  ["Latin-1", Buffer.from(OLD, "latin1")],
  ["UTF-16 without a BOM", Buffer.from("# Ours", "utf16le")],
])("leaves a file in %s alone", async (_name, bytes) => {
  const { root, file } = aRoot();
  writeFileSync(file, bytes);
  await expect(addToRulesFile(root, RULES)).rejects.toThrow("Save it as UTF-8");
  expect(readFileSync(file)).toEqual(bytes);
});

it("writes through a link to another guideline file", async () => {
  const { root, file } = aRoot();
  writeFileSync(join(root, "AGENTS.md"), OLD);
  symlinkSync("AGENTS.md", file);
  await addToRulesFile(root, RULES);
  expect([readlinkSync(file), readFileSync(file, "utf8")]).toEqual(["AGENTS.md", NEW]);
});

it.each(["../notes.md", ".git/notes.md", "run.sh"])("does not write through a link to %s", async (target) => {
  const { root, file } = aRoot();
  symlinkSync(target, file);
  await expect(addToRulesFile(root, RULES)).rejects.toThrow("it is a link");
  writeFileSync(join(root, target), OLD, { flag: "wx" });
  await expect(addToRulesFile(root, RULES)).rejects.toThrow("it is a link");
  expect(readFileSync(file, "utf8")).toBe(OLD);
});

it("says what to do about a folder of that name", async () => {
  const { root, file } = aRoot();
  mkdirSync(file);
  await expect(addToRulesFile(root, RULES)).rejects.toThrow("Make it a file");
});
