import { createHash } from "node:crypto";
import { editsOf, linesOf } from "@demur/scope";
import { createRepo, type Files, gitEnvironment } from "@demur/testkit/git";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { openRepository } from "../local/repository.js";

async function change(before: Files, after: Files, prepare?: (repo: ReturnType<typeof createRepo>) => void) {
  const repo = createRepo();
  const base = repo.commit(before);
  repo.write(after);
  repo.git("add", "--all");
  prepare?.(repo);
  repo.git("commit", "--quiet", "--allow-empty", "--message=Change");
  const head = repo.git("rev-parse", "HEAD");
  const repository = await openRepository(repo.dir, { env: gitEnvironment() });
  onTestFinished(() => repository.close().then(repo.remove));
  const changes = await repository.compare(base, head);
  const patches = await repository.patch(changes, 1e8);
  if (patches === "too-large") throw new Error("refused");
  return { repository, base, head, changes, patches, byPath: Object.fromEntries(patches.map((p) => [p.path, p])) };
}

const noise = (bytes: number) => createHash("shake256", { outputLength: bytes }).update("noise").digest();
const numbered = (name: string, count: number) => Array.from({ length: count }, (_, i) => `${name}(${i});\n`).join("");
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const CODE = numbered("run", 30);
const join = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

describe("patches", () => {
  it("keeps names that git would quote", async () => {
    const paths = ["--flag.ts", "crème.ts", "line\nbreak.ts", "my file.ts", 'q"t.ts', "tab\there.ts", "x b/y.ts"];
    const { patches, repository, head } = await change(
      {},
      Object.fromEntries(paths.map((path, i) => [path, `${i}\n`])),
    );
    expect(patches.map(({ path, hunks }) => [path, hunks])).toEqual(
      paths.map((path, i) => [path, [{ oldStart: 1, newStart: 1, lines: [`+${i}`] }]]),
    );
    expect([...(await repository.read(head, paths)).keys()]).toEqual(paths);
  });

  it("turns any old text into the new one, whatever its lines look like", async () => {
    const line = fc.constantFrom(
      "a",
      "b",
      "",
      "b\r",
      "-- a/1",
      "++ b/1",
      "@@ -1 +1 @@",
      "diff --git a/0/0 b/0/0",
      "\\ x",
      "é",
    );
    const text = fc
      .tuple(fc.array(line, { maxLength: 40, size: "max" }), fc.constantFrom("", "\n"))
      .map(([lines, end]) => lines.join("\n") + end);
    const pairs = fc.sample(fc.tuple(text, text), { seed: 7, numRuns: 300 });
    const side = (at: 0 | 1) => Object.fromEntries(pairs.map((pair, i) => [`${i}.txt`, pair[at]]));
    const { byPath } = await change(side(0), side(1));
    const split = (whole: string) => (whole === "" ? [] : whole.replace(/\n$/, "").split("\n"));
    for (const [i, [before, after]] of pairs.entries()) {
      const lines = split(before);
      for (const edit of editsOf(byPath[`${i}.txt`]?.hunks ?? [])) {
        expect(lines.splice(edit.newStart - 1, edit.removed.length, ...edit.added)).toEqual(edit.removed);
      }
      expect(lines).toEqual(split(after));
    }
  });

  it("decodes alike in patches and reads", async () => {
    const text = "// café\r\nfirst();\r\nsecond();\r\n";
    const encodings: Record<string, (text: string) => Buffer> = {
      "bom.ts": (text) => Buffer.from(`\ufeff${text}`),
      "le-bom.unknown": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
      "be-bom.png": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    };
    const files = (text: string) =>
      Object.fromEntries(Object.entries(encodings).map(([path, encode]) => [path, encode(text)]));
    const { patches, repository, head } = await change(files(text), files(text.replace("second", "third")));
    expect(patches).toHaveLength(3);
    for (const { path, hunks } of patches) {
      expect(hunks[0].lines, path).toEqual([" // café\r", " first();\r", "-second();\r", "+third();\r"]);
      expect(linesOf((await repository.read(head, [path])).get(path))).toEqual(["// café", "first();", "third();"]);
    }
  });

  it("flags what does not decode, and shows an edit that lies only in the replaced bytes", async () => {
    const latin = (word: string) => Buffer.from(`// ${word}\nrun();\n`, "latin1");
    const { byPath } = await change(
      { "latin.ts": latin("caf\xe9"), "mended.ts": latin("th\xe9") },
      {
        "latin.ts": latin("caf\xe8"),
        "mended.ts": "// thé\nrun();\n",
        "spelt.ts": "// \ufffd\n",
        "japanese.txt": Buffer.from("\ufeffこんにちは、世界\n", "utf16le"),
        "logo.png": join(PNG, noise(5000)),
      },
    );
    expect(byPath["latin.ts"].hunks[0].lines).toEqual(["-// caf\ufffd", "+// caf\ufffd", " run();"]);
    expect(byPath["japanese.txt"].hunks[0].lines).toEqual(["+こんにちは、世界"]);
    expect(Object.keys(byPath).filter((path) => byPath[path].undecodable)).toEqual(["latin.ts"]);
  });

  it("calls only real binaries binary", async () => {
    const binaries = {
      "logo.png": join(PNG, noise(5000)),
      "blank.png": join(PNG, Buffer.alloc(100)),
      "zeros.bin": Buffer.alloc(100_000),
      tool: join("\x7fELF", Buffer.alloc(12), noise(5000)),
      "marked.dat": join(Buffer.from("fffe", "hex"), noise(5000)),
    };
    const texts = {
      "nul.ts": `// \0\n${CODE}`,
      "forged.ts": join(PNG, noise(5000), "\n", CODE),
      "Dockerfile.dev": join(noise(5000), "\n", CODE),
      installer: join("#!/bin/sh\n", CODE, noise(5000)),
      padded: join("\x7fELF", Buffer.alloc(1_000_000), "\n", CODE),
      "script.png": CODE,
      "forged.png": join(PNG, "\n", CODE),
      "russian.notes": Buffer.from("d0cfc9d7c5d40a".repeat(50), "hex"),
      "empty.png": "",
    };
    const { patches, repository, head } = await change({}, { ...binaries, ...texts });
    expect(patches.filter(({ binary }) => binary).map(({ path, hunks }) => [path, hunks])).toEqual(
      Object.keys(binaries)
        .sort()
        .map((path) => [path, []]),
    );
    expect([...(await repository.read(head, Object.keys({ ...binaries, ...texts }))).keys()]).toEqual(
      Object.keys(texts),
    );
  });

  it("shows all of a text that replaced a binary, or got out from under a binary's name", async () => {
    const hidden = join("GIF89a", noise(3000), "\nrun();\n\0");
    const { byPath } = await change(
      { data: noise(4000), "a.png": hidden },
      { data: "text\n", "a.png": null, "a.sh": hidden },
    );
    expect(byPath.data).toMatchObject({ binary: false, hunks: [{ lines: ["+text"] }] });
    expect(byPath["a.sh"].oldPath).toBe("a.png");
    expect(byPath["a.sh"].hunks[0].lines.at(-2)).toBe("+run();");
  });

  it("handles links, modes, submodules and deletions", async () => {
    const { byPath, repository, head } = await change(
      { "was-file": "a\n", "mode.sh": "b\n", "gone.ts": "c\nd\n" },
      { "was-file": { link: "../target" }, "gone.ts": null },
      (repo) => {
        repo.git("update-index", "--chmod=+x", "mode.sh");
        repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module`);
      },
    );
    expect(byPath["was-file"]).toMatchObject({ after: { kind: "link" }, hunks: [{ lines: ["-a", "+../target"] }] });
    expect(byPath["mode.sh"]).toMatchObject({ before: { kind: "file" }, after: { kind: "executable" }, hunks: [] });
    expect(byPath.module).toMatchObject({ after: { kind: "submodule" }, binary: false, hunks: [] });
    expect(byPath["gone.ts"].hunks).toEqual([{ oldStart: 1, newStart: 1, lines: ["-c", "-d"] }]);
    expect(await repository.read(head, ["was-file", "module", "gone.ts"])).toEqual(
      new Map([["was-file", "../target"]]),
    );
  });

  it("pairs any two versions", async () => {
    const { changes, repository } = await change({}, { "a.ts": "same\na\n", "b.ts": "same\nb\n" });
    const mixed = await repository.patch([{ path: "x.ts", before: changes[0].after, after: changes[1].after }], 1000);
    expect(mixed[0].hunks[0].lines).toEqual([" same", "-a", "+b"]);
  });

  it("gives up past the limit, towards which only changed text counts", async () => {
    const big = numbered("big", 20_000);
    const { changes, repository } = await change(
      { "big.ts": big },
      { "a.png": noise(1e6), "big.ts": `${big}x\n`, "c.ts": CODE },
    );
    expect(await repository.patch(changes, 1000)).toHaveLength(3);
    expect(await repository.patch(changes, 250)).toBe("too-large");
    expect(await repository.patch([{ path: "big.ts", after: changes[1].after }], 1000)).toBe("too-large");
  });

  it("reads nothing from a commit that is gone", async () => {
    const { repository, head } = await change({}, { "a.ts": CODE });
    expect(await repository.read("f".repeat(40), ["a.ts"])).toEqual(new Map());
    expect(await repository.ancestry("f".repeat(40), head)).toBe("unknown");
    expect(await repository.ancestry("--all", head)).toBe("unknown");
  });
});

describe("renames", () => {
  it("pairs equal and similar files, each once, and leaves the rest", async () => {
    const { changes } = await change(
      { "old/a.ts": "same\n", "old/b.ts": "same\n", "edited.ts": CODE, "gone.ts": numbered("gone", 30) },
      {
        old: null,
        "edited.ts": null,
        "gone.ts": null,
        "new/b.ts": "same\n",
        "new/z.ts": "same\n",
        "far.ts": CODE + numbered("far", 20),
        "near.ts": `${CODE}more();\n`,
      },
    );
    expect(changes.map(({ path, oldPath }) => [path, oldPath])).toEqual([
      ["far.ts", undefined],
      ["gone.ts", undefined],
      ["near.ts", "edited.ts"],
      ["new/b.ts", "old/b.ts"],
      ["new/z.ts", "old/a.ts"],
    ]);
  });

  it("finds more edited renames than git's default limit allows, with no help from names", async () => {
    const files = (name: string, extra: string) =>
      Object.fromEntries(Array.from({ length: 1200 }, (_, i) => [`src/${name}${i}.ts`, numbered(`f${i}`, 9) + extra]));
    const { changes } = await change(files("old", ""), { src: null, ...files("new", "added();\n") });
    expect(changes.filter(({ path, oldPath }) => oldPath === path.replace("new", "old"))).toHaveLength(1200);
  });
});
