import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { describe, expect, it, onTestFinished } from "vitest";
import { isBinary } from "./binary.js";

const noise = (bytes: number, seed = "") => createHash("shake256", { outputLength: bytes }).update(seed).digest();
const join = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000138849444154", "hex");
const SCRIPT = 'set -e\neval "$1"\nexit\n';

describe.each(["postinstall", "run.command", "setup.dat", "logo.png", "main.ts"])("a script named %s", (path) => {
  describe.each([
    ["a few control bytes", Buffer.from([0, 1, 2, 3, 4, 5, 6, 14, 15, 16, 17, 18, 0xff, 0xfe, 0xfd, 0xfc])],
    ["what could open an MP3", Buffer.from([0xff, 0xfb, 0x90, 0, 1, 2, 3, 4, 5, 6, 14, 15])],
    ["NULs", Buffer.alloc(300_000)],
    ["noise", noise(300_000)],
  ])("is no binary with %s", (_junk, junk) => {
    it.each([
      ["after it", join(SCRIPT, junk)],
      ["before it", join(junk, SCRIPT)],
      ["on both sides", join(junk, "\n", SCRIPT, junk)],
      ["inside its only line", join('eval "$1" # ', junk)],
      ["after its NUL-ridden letters", join(Buffer.from(SCRIPT, "utf16le"), junk)],
      ["after a signature that is also a command", join("MZ=1\n", SCRIPT, junk)],
      ["between an image's signature and it", join(PNG, junk, "\n", SCRIPT)],
    ])("%s", async (_where, bytes) => {
      expect(await isBinary(path, bytes)).toBe(false);
    });
  });
});

it("takes an image's signature for nothing under a script's name", async () => {
  expect(await isBinary("install", join(PNG, noise(5000), "\n", SCRIPT, noise(5000)))).toBe(false);
});

describe("a real binary", () => {
  it.each([
    ["photo.png", join(PNG, noise(5000), '<x:xmpmeta xmlns:x="adobe:ns:meta/">\n <rdf:RDF>\n', noise(5000))],
    ["icon.png", PNG],
    ["sources.gz", gzipSync(noise(5000).toString("hex"))],
    ["paper.pdf", join("%PDF-1.4\n%", noise(4), "\n1 0 obj\nstream\n", noise(5000), "\nendobj\nstartxref\n9\n%%EOF\n")],
    ["module.pyc", join(Buffer.from("a70d0d0a00000000", "hex"), noise(500), "Adds a line.\n\nOr two.\n", noise(500))],
    ["firmware.bin", join(noise(2e6), "\nboot failed: no such device\n", noise(100))],
  ])("%s is one", async (path, bytes) => {
    expect(await isBinary(path, bytes)).toBe(true);
  });

  it.skipIf(process.platform === "win32")("such as git itself is one, for all its usage lines", async () => {
    const folder = execFileSync("git", ["--exec-path"], { encoding: "utf8" }).trim();
    expect(await isBinary("bin/git", readFileSync(`${folder}/git`))).toBe(true);
  });

  it.each(["tar", "zip"])("such as a %s of scripts is one", async (format) => {
    const repo = createRepo();
    onTestFinished(repo.remove);
    repo.commit({ "a.sh": SCRIPT.repeat(500) });
    const flags = [`--format=${format}`, ...(format === "zip" ? ["-0"] : [])];
    const archive = execFileSync("git", ["archive", ...flags, "HEAD"], { cwd: repo.dir, env: gitEnvironment() });
    expect(await isBinary(`sources.${format}`, archive)).toBe(true);
  });

  it("with no signature and no extension is one", async () => {
    for (let seed = 0; seed < 100; seed++) expect(await isBinary("blob", noise(20_000, `${seed}`))).toBe(true);
  });
});
