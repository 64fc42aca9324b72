import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { createResolver } from "@demur/retrieval";
import { createRepo, gitEnvironment, serveGit } from "@demur/testkit/git";
import { describe, expect, it, onTestFinished } from "vitest";
import { fetchRepository, openRepository } from "../index.js";

const defining = (name) => `def ${name}():\n    return 1\n`;

function aRepo() {
  const repo = createRepo();
  onTestFinished(repo.remove);
  return repo;
}

async function open(repo) {
  const repository = await openRepository(repo.dir, { env: gitEnvironment() });
  onTestFinished(repository.close);
  return repository;
}

/** For each name, the path of its best excerpt, or why there is none. */
async function lookUp(tree, ...names) {
  const answers = await createResolver({ tree }).resolve(names);
  return answers.map(({ status, excerpts }) => excerpts[0]?.path ?? status);
}

describe.each([
  ["a commit", (repository, head) => repository.tree(head)],
  ["a working copy", (repository) => repository.workingTree()],
])("the tree of %s", (_what, treeOf) => {
  it("finds files whatever their names, and whatever git is set to do", async () => {
    const repo = aRepo();
    const head = repo.commit({
      ".gitattributes": "* binary\n",
      "a b/é:*.py": defining("größe"),
      "-e.py": defining("dash"),
    });
    repo.git("config", "grep.patternType", "perl");
    repo.git("config", "grep.lineNumber", "true");
    repo.git("config", "color.ui", "always");
    const tree = treeOf(await open(repo), head);
    expect(await lookUp(tree, "symbol:größe", "symbol:dash", "symbol:absent")).toEqual([
      "a b/é:*.py",
      "-e.py",
      "not_found",
    ]);
    expect(await tree.narrow(["dash"])).toEqual(["-e.py"]);
    expect(await tree.narrow(["das", "d.sh"])).toEqual([]);
  });

  it("follows links inside the repository only", async () => {
    const repo = aRepo();
    const head = repo.commit({
      "src/a.py": defining("a"),
      lib: { link: "src" },
      up: { link: ".." },
      git: { link: ".git" },
    });
    expect(await lookUp(treeOf(await open(repo), head), "file:lib/a.py", "file:up/a.py", "file:git/config")).toEqual([
      "src/a.py",
      "refused",
      "refused",
    ]);
  });

  it("answers more names than git is asked to search for", async () => {
    const repo = aRepo();
    const words = Array.from({ length: 70 }, (_, n) => `f${n}`);
    const head = repo.commit({
      "a.py": words.map(defining).join(""),
      "copy.py": words.map(defining).join(""),
      empty: "",
    });
    const paths = await lookUp(treeOf(await open(repo), head), ...words.map((word) => `symbol:${word}`));
    expect(paths).toEqual(words.map(() => "a.py"));
  });
});

it("sees only the commit in a commit's tree", async () => {
  const repo = aRepo();
  const head = repo.commit({ "a.py": defining("committed") });
  repo.write({ "a.py": defining("edited"), "b.py": defining("added") });
  expect(await lookUp((await open(repo)).tree(head), "symbol:committed", "symbol:edited", "file:b.py")).toEqual([
    "a.py",
    "not_found",
    "not_found",
  ]);
});

it("sees a working copy as it is on disk, without what git ignores", async () => {
  const repo = aRepo();
  repo.commit({ "edited.py": "", "gone.py": defining("gone"), "forced.py": defining("forced"), "assumed.py": "" });
  repo.git("update-index", "--assume-unchanged", "assumed.py");
  repo.write({ ".gitignore": "forced.py\nignored.py\n", "gone.py": null });
  const seen = ["edited", "new", "forced", "assumed"];
  repo.write(Object.fromEntries([...seen, "ignored"].map((name) => [`${name}.py`, defining(name)])));
  const tree = (await open(repo)).workingTree();
  expect(await lookUp(tree, ...seen.map((name) => `symbol:${name}`))).toEqual(seen.map((name) => `${name}.py`));
  expect(new Set(await lookUp(tree, "symbol:ignored", "file:ignored.py", "symbol:gone", "file:gone.py"))).toEqual(
    new Set(["not_found"]),
  );
});

it.each([
  ["new", "", "refused"],
  ["ignored", "src\n", "not_found"],
])("does not read through a %s link that has replaced a tracked directory", async (_what, ignored, status) => {
  const [repo, elsewhere] = [aRepo(), aRepo()];
  elsewhere.write({ "a.py": defining("outside") });
  repo.commit({ "src/a.py": "" });
  repo.write({ src: { link: elsewhere.dir }, ".gitignore": ignored });
  expect(await lookUp((await open(repo)).workingTree(), "file:src/a.py", "symbol:outside")).toEqual([
    status,
    "not_found",
  ]);
});

it("reads from HEAD what a sparse checkout leaves out", async () => {
  const repo = aRepo();
  repo.commit({ "api/a.py": defining("away"), "api/link.py": { link: "a.py" }, "web/b.py": "" });
  repo.git("sparse-checkout", "set", "--cone", "web");
  repo.write({ "web/b.py": defining("here") });
  const tree = (await open(repo)).workingTree();
  expect(await lookUp(tree, "symbol:away", "symbol:here", "file:api/link.py")).toEqual([
    "api/a.py",
    "web/b.py",
    "api/a.py",
  ]);
});

it("has no working copy to show in a bare repository", async () => {
  const repository = await open({ dir: join(aRepo().dir, ".git") });
  expect(await lookUp(repository.workingTree(), "file:config", "callers:core")).toEqual(["not_found", "not_found"]);
});

it("fetches the content that it has to search", async () => {
  const repo = aRepo();
  repo.commit({ "old.py": defining("untouched"), "logo.png": Buffer.from("\0untouched") });
  repo.git("checkout", "--quiet", "-b", "topic");
  const head = repo.commit({ "new.py": "untouched()\n" });
  const server = createServer((request, response) => serveGit(repo.dir, request, response)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/acme/shop.git`;
  const repository = await fetchRepository({ url, token: "token", env: gitEnvironment() });
  onTestFinished(repository.close);
  await repository.fetchPull({ number: 1, head, baseRef: "main" });
  const tree = repository.tree(head);
  expect(await lookUp(tree, "symbol:untouched", "callers:untouched")).toEqual(["old.py", "new.py"]);
  expect(await tree.narrow(["untouched"])).toEqual(["new.py", "old.py"]);
});
