import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { createResolver, directoryTree } from "./index.js";

const scratch = mkdtempSync(join(tmpdir(), "demur-allowlist-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const OPEN = "def open_door():\n    return shared()\n";
const SECRET = "def hidden():\n    return shared(CANARY)\n";
const policy = {
  isIgnored: (path) => path.startsWith("private/") || path.startsWith("priv\u00e9/") || path.endsWith(".pem"),
  privatePaths: ["keys/model.py", "./conf/cl\u00e9.py"],
};
const open = ["a.py", "src/b.py", "src/deep/c.py", "tests/test_a.py", "keys/public.py"];
const secret = [
  "../outside.py",
  "../elsewhere/test_a.py",
  ".git/config",
  "src/.git/hook.py",
  ".demur.toml",
  "private/plan.py",
  "private/test_a.py",
  "priv\u00e9/plan.py",
  "src/id.pem",
  "keys/model.py",
  "conf/cl\u00e9.py",
];

/** Writes files, and links given as `{ link }`, under a new root. "ROOT" in a link stands for that root. */
function plant(entries) {
  const root = join(mkdtempSync(join(scratch, "case-")), "repo");
  mkdirSync(root);
  for (const [path, content] of entries) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (typeof content === "string") writeFileSync(join(root, path), content);
    else symlinkSync(content.link.replace("ROOT", root), join(root, path));
  }
  return root;
}

const resolveIn = (root, names, options = policy) =>
  createResolver({ tree: directoryTree(root), ...options }).resolve(names.map((name) => name.replace("ROOT", root)));
const statuses = async (entries, names, options = policy) =>
  (await resolveIn(plant(Object.entries(entries)), names, options)).map(({ status }) => status);

describe("over generated trees and spellings", () => {
  const linkPaths = ["l0", "l1.py", "src/l2", "src/deep/l3", "tests/test_l4.py"];
  const places = [...open, ...secret, ...linkPaths, "private", "keys", "src", ".git", "..", ".", "../elsewhere"];
  const respellings = [
    (path) => path,
    (path) => path.toUpperCase(),
    (path) => path.replace(/[a-z]/, (letter) => letter.toUpperCase()),
    (path) => path.normalize("NFD"),
    (path) => path.replace("i", "i\u200c"),
    (path) => `./${path}`,
    (path) => `src/../${path}`,
    (path) => `../repo/${path}`,
    (path) => `ROOT/${path}`,
    (path) => path.replace("/", "//"),
    (path) => path.replace("/", "/./"),
    (path) => path.replaceAll("/", "\\"),
    (path) => `${path}.`,
    (path) => `${path}/`,
  ];
  const spelling = (paths) =>
    fc
      .tuple(paths, fc.array(fc.constantFrom(...respellings), { maxLength: 2 }))
      .map(([path, changes]) => changes.reduce((result, change) => change(result), path));
  const place = fc.constantFrom(...places);
  const beneathLink = fc
    .tuple(fc.constantFrom(...linkPaths), place, fc.boolean())
    .map(([link, path, last]) => `${link}/${last ? path.split("/").at(-1) : path}`);
  const anyPath = spelling(fc.oneof(place, beneathLink));
  const links = fc.array(anyPath, { minLength: linkPaths.length, maxLength: linkPaths.length }).map((targets) =>
    linkPaths.map((path, index) => {
      const climb = targets[index].startsWith("ROOT") ? "" : "../".repeat(path.split("/").length - 1);
      return [path, { link: climb + targets[index] }];
    }),
  );
  const names = fc
    .array(fc.tuple(fc.constantFrom("file:", "file:", "tests:./"), anyPath), { minLength: 20, maxLength: 20 })
    .map((pairs) => [...pairs.map((pair) => pair.join("")), ...linkPaths.map((path) => `file:${path}`)])
    .map((list) => [...list, "symbol:hidden", "callers:shared", "callers:CANARY", "tests:shared", "tests:a.py"]);
  const files = (paths, content) => paths.map((path) => [path, content]);

  it("returns nothing from outside the allowlist, and the same whether or not it exists", async () => {
    await fc.assert(
      fc.asyncProperty(links, names, async (links, names) => {
        const full = await resolveIn(plant([...files(open, OPEN), ...files(secret, SECRET), ...links]), names);
        const bare = await resolveIn(plant([...files(open, OPEN), ...links]), names);
        const excerpts = full.flatMap((answer) => answer.excerpts);
        expect(excerpts.length).toBeGreaterThan(0);
        expect(excerpts.filter(({ path, text }) => !open.includes(path) || text.includes("CANARY"))).toEqual([]);
        expect(full.map(({ request: _, ...rest }) => rest)).toEqual(bare.map(({ request: _, ...rest }) => rest));
      }),
      { seed: 6, numRuns: 60 },
    );
  });

  it("answers any text at all without throwing or leaking", async () => {
    const root = plant([...files(open, OPEN), ...files(secret, SECRET)]);
    const name = fc.tuple(fc.constantFrom("file:", "symbol:", "callers:", "tests:", ""), fc.string({ unit: "binary" }));
    await fc.assert(
      fc.asyncProperty(fc.array(name), async (pairs) => {
        const answers = await resolveIn(
          root,
          pairs.map((pair) => pair.join("")),
        );
        expect(JSON.stringify(answers.map(({ excerpts }) => excerpts))).not.toContain("CANARY");
      }),
      { seed: 6, numRuns: 50 },
    );
  });
});

it.each([
  ...secret,
  "PRIVATE/plan.py",
  "prive\u0301/plan.py",
  ".GIT/config",
  ".Demur.toml",
  "Keys/Model.py",
  "/etc/hosts",
])("refuses %s", async (path) => {
  expect(await statuses({}, [`file:${path}`, `tests:${path.includes("/") ? "" : "./"}${path}`])).toEqual([
    "refused",
    "refused",
  ]);
});

it("follows links to allowed files, and refuses a loop", async () => {
  const entries = {
    "src/b.py": OPEN,
    one: { link: "src/b.py" },
    dir: { link: "src" },
    x: { link: "y" },
    y: { link: "x" },
  };
  const answers = await resolveIn(plant(Object.entries(entries)), ["file:one", "file:dir/b.py", "file:x"]);
  expect(answers.map(({ status, excerpts }) => excerpts[0]?.path ?? status)).toEqual([
    "src/b.py",
    "src/b.py",
    "refused",
  ]);
});

it.each([
  ["a link", { "keys/model.py": { link: "../real/model.py" } }],
  ["an absolute link", { "keys/model.py": { link: "ROOT/real/model.py" } }],
  ["beneath a link", { keys: { link: "real" } }],
  ["the settings file's link", { ".demur.toml": { link: "real/model.py" } }],
])("refuses the file behind a private path that is %s", async (_what, links) => {
  expect(await statuses({ "real/model.py": SECRET, ...links }, ["file:real/model.py", "symbol:hidden"])).toEqual([
    "refused",
    "not_found",
  ]);
});

it("refuses a listed twin of an ignored directory, since some file systems take them for one", async () => {
  const entries = { "private/a.py": OPEN, "Private/b.py": SECRET, "prive\u0301/c.py": SECRET };
  expect(await statuses(entries, ["symbol:hidden"])).toEqual(["not_found"]);
});

it("keeps an exception to an ignored pattern", async () => {
  const isIgnored = (path) => path.endsWith(".md") && path !== "README.md";
  expect(await statuses({ "README.md": "a", "b.md": "b" }, ["file:README.md", "file:b.md"], { isIgnored })).toEqual([
    "attached",
    "refused",
  ]);
});
