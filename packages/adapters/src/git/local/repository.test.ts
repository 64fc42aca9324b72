import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DemurError } from "@demur/engine";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { describe, expect, it, onTestFinished } from "vitest";
import { openRepository } from "./repository.js";
import type { TargetOptions } from "./target.js";

function aRepo(...flags: string[]) {
  const repo = createRepo(...flags);
  onTestFinished(repo.remove);
  return repo;
}

/** `main` holds a.ts and src/b.ts, and the checked-out `feature` adds c.ts. */
function aBranch(...flags: string[]) {
  const repo = aRepo(...flags);
  const base = repo.commit({ "a.ts": "a\n", "src/b.ts": "b\n" });
  repo.git("checkout", "-qb", "feature");
  return { ...repo, base, head: repo.commit({ "c.ts": "c\n" }, "Add c\n\nIt was missing.") };
}

function aClone(origin: TestRepo, ...flags: string[]) {
  const repo = aRepo();
  origin.git("config", "uploadpack.allowFilter", "true");
  repo.write({ ".git": null });
  repo.git("clone", "-q", ...flags, `file://${origin.dir}`, ".");
  return repo;
}

async function look(dir: string, options: Partial<TargetOptions> = {}, env = {}) {
  const repository = await openRepository(dir, { env: { ...gitEnvironment(), ...env } });
  try {
    const target = await repository.target({ include: "working-copy", ...options });
    const patches = await repository.patch(await repository.compare(target.mergeBase, target.head), 1e6);
    if (patches === "too-large") throw new Error("refused");
    const diff = Object.fromEntries(
      patches.map(({ path, hunks }) => [path, hunks.flatMap(({ lines }) => lines).join(" ")]),
    );
    return { ...target, diff };
  } finally {
    await repository.close();
  }
}

function contentsOf(dir: string) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => [parentPath, name, readFileSync(join(parentPath, name), "base64")].join());
}

describe("ranges", () => {
  it("starts at the merge base, however the range is written", async () => {
    const repo = aBranch();
    repo.git("checkout", "-q", "main");
    const base = repo.commit({ "theirs.ts": "x\n" });
    repo.git("checkout", "-q", "feature");
    for (const range of ["main..feature", "main...HEAD", "main", "main..", undefined]) {
      expect(await look(repo.dir, { range, include: "commits" })).toEqual({
        chosen: range ? undefined : { reason: "local-default", name: "main" },
        commits: [repo.head],
        stamps: new Set(),
        head: repo.head,
        base,
        mergeBase: repo.base,
        baseRef: "main",
        title: "Add c",
        description: "It was missing.",
        leftOut: false,
        diff: { "c.ts": "+c" },
      });
    }
    expect((await look(repo.dir, { range: "HEAD~1" })).baseRef).toBe("");
  });

  it("follows origin/HEAD to another default branch, detached or not", async () => {
    const origin = aBranch();
    origin.git("branch", "-m", "release/next");
    const repo = aClone(origin);
    repo.git("checkout", "-q", "--detach");
    repo.commit({ "d.ts": "d\n" });
    expect(await look(repo.dir)).toMatchObject({ baseRef: "release/next", base: origin.head });
  });

  it.each([
    ["nope..HEAD", /Unknown revision "nope"/],
    ["HEAD:a.ts", /Unknown revision/],
    ["--output=x", /not a revision/],
    ["main..--all", /not a revision/],
    ["a..b..c", /not a revision/],
  ])("refuses %s", async (range, message) => {
    const error = await look(aBranch().dir, { range }).catch((error) => error);
    expect(error).toBeInstanceOf(DemurError);
    expect(error.message).toMatch(message);
  });

  it("names the cause when it cannot start", async () => {
    const repo = aBranch();
    await expect(look(join(repo.dir, "nowhere"))).rejects.toThrow(/not a folder/);
    await expect(look(repo.dir, {}, { PATH: repo.dir })).rejects.toThrow(/Install git/);
    repo.git("branch", "-m", "main", "other");
    await expect(look(repo.dir)).rejects.toThrow(/Name a range/);
    repo.git("checkout", "-q", "--orphan", "lone");
    repo.commit();
    await expect(look(repo.dir, { range: "other" })).rejects.toThrow(/share no history/);
    repo.write({ ".git": null });
    await expect(look(repo.dir)).rejects.toThrow(/not a git repository/);
  });

  it("neither finds a merge base nor rules out an ancestor across a shallow boundary", async () => {
    const origin = aBranch();
    const repo = aClone(origin, "--depth=1", "--no-single-branch");
    await expect(look(repo.dir, { range: "origin/main" })).rejects.toThrow(/shallow clone.*\n.*--unshallow/);
    const repository = await openRepository(repo.dir, { env: gitEnvironment() });
    onTestFinished(repository.close);
    expect(await repository.ancestry(origin.base, origin.head)).toBe("unknown");
  });

  it("tells ancestors from the rest", async () => {
    const { dir, base, head } = aBranch();
    const repository = await openRepository(dir, { env: gitEnvironment() });
    onTestFinished(repository.close);
    const answers = [repository.ancestry(base, head), repository.ancestry(head, head), repository.ancestry(head, base)];
    expect(await Promise.all(answers)).toEqual(["ancestor", "ancestor", "diverged"]);
    expect([await repository.branch(), await repository.originUrl()]).toEqual(["feature", undefined]);
  });
});

describe("uncommitted work", () => {
  it("is read, or said to be left out, and the repository stays as it was", async () => {
    const repo = aBranch();
    repo.git("update-index", "--split-index");
    repo.write({ "a.ts": "staged\n" });
    repo.git("add", "a.ts");
    repo.write({ "a.ts": "edited\n", "src/b.ts": null, "new.ts": "n\n", "x.log": "x\n", ".git/info/exclude": "*.log" });
    repo.git("init", "-q", "nested");
    const before = contentsOf(repo.dir);
    const whole = await look(join(repo.dir, "src"));
    expect(whole.diff).toEqual({ "a.ts": "-a +edited", "c.ts": "+c", "new.ts": "+n", "src/b.ts": "-b" });
    const staged = await look(repo.dir, { include: "staged" });
    expect(staged.diff).toEqual({ "a.ts": "-a +staged" });
    const commits = await look(repo.dir, { include: "commits" });
    expect([whole.leftOut, staged.leftOut, commits.leftOut, commits.head]).toEqual([false, true, true, repo.head]);
    expect(contentsOf(repo.dir)).toEqual(before);
  });

  it("is all there is before the first commit", async () => {
    const repo = aRepo();
    expect((await look(repo.dir)).diff).toEqual({});
    repo.write({ "a.ts": "a\n" });
    expect((await look(repo.dir)).diff).toEqual({ "a.ts": "+a" });
    await expect(look(repo.dir, { include: "commits" })).rejects.toThrow(/no commits yet/);
  });

  it("follows files that became folders, and folders that became links", async () => {
    const repo = aBranch();
    repo.write({ "a.ts": null, "a.ts/inner.ts": "i\n", "lib/b.ts": "other\n", src: { link: "lib" } });
    expect(Object.keys((await look(repo.dir, { range: "HEAD" })).diff)).toEqual([
      "a.ts",
      "a.ts/inner.ts",
      "lib/b.ts",
      "src",
      "src/b.ts",
    ]);
  });

  it("holds a conflict's markers, but not the rest of what is being merged in", async () => {
    const repo = aBranch();
    repo.git("checkout", "-q", "main");
    repo.commit({ "c.ts": "theirs\n", "theirs.ts": "x\n" });
    repo.git("checkout", "-q", "feature");
    expect(() => repo.git("merge", "main")).toThrow();
    expect((await look(repo.dir)).diff).toEqual({ "c.ts": expect.stringContaining("+<<<<<<<") });
    expect((await look(repo.dir, { include: "staged" })).diff["c.ts"]).toContain("+<<<<<<<");
  });

  it("honours personal excludes and line ending conversion", async () => {
    const repo = aBranch();
    const home = aRepo();
    home.write({ ".gitconfig": "[core]\nautocrlf = true\nexcludesFile = ~/ignored", ignored: "*.swp" });
    repo.write({ "a.ts": "a\r\n", "a.swp": "x", "new.ts": "n\r\n" });
    const { diff } = await look(repo.dir, { range: "HEAD" }, { HOME: home.dir, GIT_CONFIG_GLOBAL: undefined });
    expect(diff).toEqual({ "new.ts": "+n" });
  });

  it("shows a filtered file only when it was changed", async () => {
    const repo = aBranch();
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash("sha256").update("large\n").digest("hex")}\nsize 6\n`;
    repo.git("config", "filter.upper.clean", "tr a-z A-Z");
    repo.commit({
      ".gitattributes": "*.up filter=upper\n*.big filter=lfs",
      "kept.up": "k\n",
      "edited.up": "e\n",
      "a.big": pointer,
    });
    repo.git("config", "filter.lfs.clean", "false");
    repo.write({ "a.big": "large\n", "edited.up": "changed\n" });
    // An index no newer than its files makes git compare their content.
    utimesSync(join(repo.dir, ".git/index"), 1, 1);
    expect((await look(repo.dir, { range: "HEAD" })).diff).toEqual({ "edited.up": "-E +changed" });
  });
});

describe("a kept snapshot", () => {
  async function since(dir: string, snapshot: string) {
    const repository = await openRepository(dir, { env: gitEnvironment() });
    onTestFinished(repository.close);
    const { head } = await repository.target({ include: "working-copy", keep: true });
    const ancestry = await repository.ancestry(snapshot, head);
    const changes = ancestry === "unknown" ? [] : await repository.patch(await repository.compare(snapshot, head), 1e6);
    return [ancestry, ...changes.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines))];
  }
  const collectGarbage = (repo: TestRepo) => {
    repo.git("reflog", "expire", "--expire=now", "--all");
    repo.git("gc", "--quiet", "--prune=now");
  };

  it("leads on to later edits and to their commit, and changes nothing of git's", async () => {
    const repo = aBranch();
    repo.write({ "a.ts": "staged\n" });
    repo.git("add", "a.ts");
    repo.write({ "new.ts": "first\n" });
    const before = contentsOf(repo.dir);
    const { head } = await look(repo.dir, { keep: true });
    expect(contentsOf(repo.dir).filter((file) => !file.includes(join(".git", "demur")))).toEqual(before);

    repo.write({ "a.ts": "restaged\n" });
    repo.git("add", "a.ts");
    collectGarbage(repo);
    expect(await since(repo.dir, head)).toEqual(["ancestor", "-staged", "+restaged"]);
    repo.commit();
    expect(await since(repo.dir, head)).toEqual(["ancestor", "-staged", "+restaged"]);
  });

  it("diverges when its commit is rewritten, and is gone once that is", async () => {
    const repo = aBranch();
    repo.write({ "a.ts": "edited\n" });
    const { head } = await look(repo.dir, { keep: true });
    repo.git("commit", "-q", "--amend", "-m", "Reworded");
    expect(await since(repo.dir, head)).toEqual(["diverged"]);
    collectGarbage(repo);
    expect(await since(repo.dir, head)).toEqual(["unknown"]);
  });

  it("can be made before the first commit, and in a partial clone", async () => {
    for (const repo of [aRepo(), aClone(aBranch(), "--filter=blob:none", "--sparse")]) {
      repo.write({ "new.ts": "first\n" });
      const { head } = await look(repo.dir, { keep: true });
      repo.write({ "new.ts": "second\n" });
      expect(await since(repo.dir, head)).toEqual(["ancestor", "-first", "+second"]);
    }
  });

  it("makes room by dropping the oldest", async () => {
    const repo = aBranch();
    const packs = ".git/demur/snapshots/pack";
    for (let age = 1; age <= 100; age++) {
      repo.write({ [`${packs}/${age}.pack`]: "" });
      utimesSync(join(repo.dir, packs, `${age}.pack`), 1000 - age, 1000 - age);
    }
    repo.write({ "a.ts": "edited\n" });
    await look(repo.dir, { keep: true });
    expect([99, 100].map((age) => existsSync(join(repo.dir, packs, `${age}.pack`)))).toEqual([true, false]);
  });

  it("leaves out the new files that it is told to", async () => {
    const repo = aBranch();
    repo.write({ "état/state": "x\n" });
    for (const include of ["working-copy", "commits"] as const) {
      const target = await look(repo.dir, { include, without: ["état/state"] });
      expect(target).toMatchObject({ head: repo.head, leftOut: false });
    }
  });
});

describe("branches", () => {
  async function open(dir: string) {
    const repository = await openRepository(dir, { env: gitEnvironment() });
    onTestFinished(repository.close);
    return repository;
  }

  it("are told from a revision however it is spelt", async () => {
    const repo = aBranch();
    repo.git("branch", "copy");
    repo.git("tag", "-am", "One", "v1");
    repo.git("update-ref", "refs/remotes/origin/copy", repo.base);
    const { branchesOf } = await open(repo.dir);
    for (const name of ["HEAD", "@", "heads/feature", "refs/heads/feature"]) {
      expect(await branchesOf(name), name).toEqual(["feature"]);
    }
    for (const name of ["v1", repo.head.slice(0, 9)]) expect(await branchesOf(name)).toEqual(["feature", "copy"]);
    expect(await branchesOf("origin/copy")).toEqual(["copy"]);
    expect(await branchesOf("nope")).toEqual([]);
    repo.git("branch", "-D", "main");
    expect(await branchesOf("feature~1")).toEqual(["feature", "copy"]);
  });

  it("know where they were before an amend or a reset, under any name", async () => {
    const repo = aBranch();
    repo.git("reset", "-q", "--hard", "main");
    const amended = repo.commit({ "d.ts": "d\n" });
    repo.git("branch", "-m", "fix/second");
    repo.git("commit", "-q", "--amend", "-m", "Reworded");
    const tips = await (await open(repo.dir)).formerTips("fix/second", new Set());
    expect([tips.get(amended), tips.get(repo.head)]).toEqual(["reworked", "left"]);
  });

  it("tell the commit that was rebased from one that the base took", async () => {
    const repo = aBranch();
    repo.write({ "d.ts": "d\n" });
    repo.git("add", "d.ts");
    repo.git("commit", "-qm", "Add d", "--date", "2020-01-01");
    const rebased = repo.git("rev-parse", "HEAD");
    repo.git("checkout", "-q", "main");
    repo.commit({ "c.ts": "c\n" }, "Add c, squashed");
    repo.git("rebase", "-q", "main", "feature");
    const { stamps } = await look(repo.dir);
    const asked = [repo.base, repo.head, rebased, "f".repeat(40)];
    expect(await (await open(repo.dir)).stampedAmong(asked, stamps)).toEqual(new Set([rebased]));
  });

  it.each([
    ["replays the second", "2020-01-01T00:00:00", (first) => ["--onto", "main", first], ["reworked", "replayed"]],
    [
      "squashes the second into the first",
      "2020-01-02T00:00:00",
      () => ["-i", "--autosquash", "main"],
      ["replayed", "replayed"],
    ],
    ["drops both", "2020-01-01T00:00:00", () => ["--onto", "main", "feature"], ["reworked", "reworked"]],
  ])("know what became of two tips when a rebase %s", async (_what, secondDate, how, expected) => {
    const repo = aBranch();
    repo.git("reset", "-q", "--hard", "main");
    const made = [
      ["d.ts", "Add d", "2020-01-01T00:00:00"],
      ["e.ts", "fixup! Add d", secondDate],
    ].map(([path, subject, date]) => {
      repo.write({ [path]: path });
      repo.git("add", path);
      repo.git("commit", "-qm", subject, "--date", date);
      return repo.git("rev-parse", "HEAD");
    });
    repo.git("checkout", "-q", "main");
    repo.commit({ "c.ts": "c\n" });
    repo.git("-c", "sequence.editor=true", "rebase", "-q", ...how(made[0]), "feature");
    const tips = await (await open(repo.dir)).formerTips("feature", (await look(repo.dir)).stamps);
    expect(made.map((id) => tips.get(id))).toEqual(expected);
  });

  it("have their hooks where the settings say, seen from any folder", async () => {
    const repo = aBranch();
    repo.git("config", "core.hooksPath", ".husky");
    const repository = await open(join(repo.dir, "src"));
    expect(await repository.hooksDir()).toBe(join(repository.root, ".husky"));
  });
});

describe("odd repositories", () => {
  it("gives the same result under any settings, and runs none of their programs", async () => {
    const repo = aBranch();
    repo.write({ "a.ts": "edited\n", "new.ts": "n\n" });
    const plain = await look(repo.dir);
    const trap = join(repo.dir, ".git/hooks/post-index-change");
    repo.git("replace", repo.head, repo.base);
    repo.write({
      ".git/hooks/post-index-change": '#!/bin/sh\ntouch "$0.ran"',
      ".git/info/attributes": "* diff=x filter=x\nc.ts -diff",
    });
    chmodSync(trap, 0o755);
    const settings = `[core]\nfsmonitor = ${trap}\npager = ${trap}\nabbrev = 5\n[color]\nui = always\n[commit]\ngpgSign = true
      [gpg]\nprogram = ${trap}\n[log]\nshowSignature = true\n[filter "x"]\nclean = ${trap}\nrequired = true
      [diff]\nexternal = ${trap}\nnoprefix = true\nrelative = true\ncontext = 0\norderFile = /missing
      [diff "x"]\ntextconv = ${trap}\n[i18n]\nlogOutputEncoding = UTF-16\n`;
    repo.write({ ".git/config": (old) => old + settings });
    const env = {
      GIT_EXTERNAL_DIFF: trap,
      GIT_DIFF_OPTS: "-u0",
      GIT_NAMESPACE: "x",
      GIT_TRACE: "1",
      GIT_DIR: aRepo().git("rev-parse", "--absolute-git-dir"),
    };
    expect(await look(join(repo.dir, "src"), {}, env)).toEqual(plain);
    expect(existsSync(`${trap}.ran`)).toBe(false);
  });

  it("starts no git from the reviewed folder, even if the PATH leads there by a relative entry", async () => {
    const repo = aBranch();
    repo.write({ git: '#!/bin/sh\n: > "$0.ran"' });
    chmodSync(join(repo.dir, "git"), 0o755);
    await look(repo.dir, {}, { PATH: [".", "", process.env.PATH].join(delimiter) });
    expect(existsSync(join(repo.dir, "git.ran"))).toBe(false);
  });

  it("reads the index that a hook is given, in a linked work tree's subfolder", async () => {
    const repo = aBranch();
    const linked = join(aRepo().dir, "linked");
    repo.git("worktree", "add", "-q", linked);
    const gitDir = join(repo.dir, ".git/worktrees/linked");
    writeFileSync(join(linked, "a.ts"), "staged\n");
    repo.git("-C", linked, "add", "a.ts");
    writeFileSync(join(gitDir, "next-index"), readFileSync(join(gitDir, "index")));
    repo.git("-C", linked, "reset", "-q", "--hard");
    const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: join(gitDir, "next-index") };
    expect((await look(join(linked, "src"), { include: "staged" }, env)).diff).toEqual({ "a.ts": "-a +staged" });
    expect((await look(join(linked, "src"), {}, env)).diff).toEqual({ "c.ts": "+c" });
  });

  it("does not take a sparse checkout's absent files for deleted", async () => {
    const repo = aBranch();
    repo.git("sparse-checkout", "init", "--cone");
    repo.git("config", "index.sparse", "true");
    repo.write({ "a.ts": "edited\n" });
    repo.git("add", "a.ts");
    expect(existsSync(join(repo.dir, "src"))).toBe(false);
    expect((await look(repo.dir)).diff).toEqual({ "a.ts": "-a +edited", "c.ts": "+c" });
  });

  it.each(["blob:none", "tree:0"])("fetches what a %s clone lacks, and keeps it elsewhere", async (filter) => {
    const origin = aBranch();
    origin.commit({ "a.ts": "edited\n", "src/b.ts": "edited too\n" });
    const repo = aClone(origin, `--filter=${filter}`);
    repo.git("tag", "only-here");
    repo.write({ ".git/config": (old) => `${old}[fetch]\nprune = true\npruneTags = true\n` });
    const before = contentsOf(repo.dir);
    expect((await look(repo.dir, { range: "HEAD~1" })).diff).toEqual({
      "a.ts": "-a +edited",
      "src/b.ts": "-b +edited too",
    });
    expect(contentsOf(repo.dir)).toEqual(before);
  });

  it("reads SHA-256 and bare repositories", async () => {
    const repo = aBranch("--object-format=sha256");
    repo.write({ "a.ts": "edited\n" });
    expect((await look(repo.dir)).diff).toEqual({ "a.ts": "-a +edited", "c.ts": "+c" });
    expect((await look(aClone(aBranch(), "--bare").dir, { range: "main..feature" })).diff).toEqual({ "c.ts": "+c" });
  });

  it("starts as many processes for 300 files as for 3", async () => {
    const realGit = aRepo().git("--exec-path");
    const count = async (files: number) => {
      const repo = aBranch();
      repo.write(Object.fromEntries(Array.from({ length: files }, (_, i) => [`new/${i}`, `${i}\n`])));
      repo.write({ "a.ts": null, ".git/bin/git": `#!/bin/sh\necho >> "$0.log"\nexec "${realGit}/git" "$@"` });
      chmodSync(join(repo.dir, ".git/bin/git"), 0o755);
      await look(repo.dir, {}, { PATH: join(repo.dir, ".git/bin") });
      return readFileSync(join(repo.dir, ".git/bin/git.log")).length;
    };
    expect(await count(300)).toBe(await count(3));
  });
});
