import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { publishRelease } from "../scripts/release-branch.js";

beforeEach(() => {
  for (const [name, value] of Object.entries(gitEnvironment())) vi.stubEnv(name, value);
});
afterEach(() => vi.unstubAllEnvs());

const manifest = (version: string) => JSON.stringify({ name: "demur", version, scripts: { prepare: "build" } });

function aProject() {
  const [project, remote] = [createRepo(), createRepo("--bare")];
  onTestFinished(project.remove);
  onTestFinished(remote.remove);
  const plain = [
    ".pre-commit-hooks.yaml",
    "action.yml",
    "demur.schema.json",
    "LICENSE",
    "README.md",
    "apps/cli/src/cli.ts",
    ".changeset/config.json",
  ];
  project.commit({
    ...Object.fromEntries(plain.map((path) => [path, path])),
    ".gitignore": "dist/",
    "package.json": manifest("1.0.0"),
  });
  const release = (chunk = "chunk.js") =>
    publishRelease(project.dir, remote.dir, () =>
      project.write({ "apps/cli/dist": null, [`apps/cli/dist/${chunk}`]: "", "apps/action/dist/index.js": "" }),
    );
  return { project, remote, release };
}

it("puts the bundles on the major version's branch, and nothing on main", () => {
  const { project, remote, release } = aProject();
  expect(release()).toEqual({ kind: "published", branch: "v1", tag: "v1.0.0" });
  expect(remote.git("ls-tree", "-r", "--name-only", "v1").split("\n")).toEqual([
    ".pre-commit-hooks.yaml",
    "LICENSE",
    "README.md",
    "action.yml",
    "apps/action/dist/index.js",
    "apps/cli/dist/chunk.js",
    "demur.schema.json",
    "package.json",
  ]);
  expect(JSON.parse(remote.git("show", "v1:package.json"))).toEqual({ name: "demur", version: "1.0.0" });
  expect(project.git("status", "--porcelain") + project.git("ls-files", "*/dist/*")).toBe("");
});

it("releases each version once, on top of the last", () => {
  const { project, remote, release } = aProject();
  release("old.js");
  expect(release().kind).toBe("exists");
  project.commit({ "package.json": manifest("1.1.0") });
  release("new.js");
  expect(remote.git("rev-parse", "v1", "v1~1")).toBe(remote.git("rev-parse", "v1.1.0", "v1.0.0"));
  expect(remote.git("ls-tree", "--name-only", "v1:apps/cli/dist")).toBe("new.js");
});

it("refuses uncommitted changes, and changesets that were not applied", () => {
  const { project, remote, release } = aProject();
  project.write({ "README.md": "edited" });
  expect(release()).toEqual({ kind: "refused", reason: expect.stringContaining("uncommitted") });
  project.commit({ ".changeset/a.md": "" });
  expect(release()).toEqual({ kind: "refused", reason: expect.stringContaining("release:version") });
  expect(remote.git("for-each-ref")).toBe("");
});

it("passes on git's own words when the remote cannot be reached", () => {
  const { project } = aProject();
  const reason = expect.stringContaining("'nowhere' does not appear to be a git repository");
  expect(publishRelease(project.dir, "nowhere", () => {})).toEqual({ kind: "refused", reason });
});
