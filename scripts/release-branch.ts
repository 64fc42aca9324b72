import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type Release =
  { kind: "published" | "exists"; branch: string; tag: string } | { kind: "refused"; reason: string };

/** All that a runner needs for the Action, and npm or pre-commit for the command. */
const SHIPPED = [
  ".pre-commit-hooks.yaml",
  "action.yml",
  "apps/action/dist",
  "apps/cli/dist",
  "demur.schema.json",
  "LICENSE",
  "README.md",
];

/**
 * Adds a commit with the built apps to the remote's branch for this major version, and tags it. The branch only ever
 * moves forward. `build` is called once it is clear that there is something to release.
 */
export function publishRelease(root: string, remote: string, build: () => void): Release {
  try {
    return publish(root, remote, build);
  } catch (error) {
    // The push is atomic and comes last, so a command that failed has released nothing.
    const { stderr } = error as { stderr?: unknown };
    if (typeof stderr !== "string") throw error;
    return { kind: "refused", reason: `Git said:\n${stderr.trim()}` };
  }
}

function publish(root: string, remote: string, build: () => void): Release {
  const git = (args: string[], env: NodeJS.ProcessEnv = {}, cwd: string = root): string =>
    execFileSync("git", args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" }).trim();
  if (readdirSync(join(root, ".changeset")).some((name) => name.endsWith(".md") && name !== "README.md")) {
    return {
      kind: "refused",
      reason: 'There are changesets to apply. Run "npm run release:version" and commit the result.',
    };
  }
  if (git(["status", "--porcelain"]) !== "") {
    return { kind: "refused", reason: "There are uncommitted changes, and a release is built from a commit." };
  }
  // Without scripts, npm installs the branch as it is and builds nothing.
  const { scripts, devDependencies, packageManager, ...manifest } = JSON.parse(
    readFileSync(join(root, "package.json"), "utf8"),
  );
  const tag = `v${manifest.version}`;
  const branch = `v${Number.parseInt(manifest.version, 10)}`;
  if (git(["ls-remote", remote, `refs/tags/${tag}`]) !== "") return { kind: "exists", branch, tag };

  build();
  const [parent] = git(["ls-remote", remote, `refs/heads/${branch}`]).split("\t");
  if (parent) git(["fetch", "--quiet", "--no-tags", remote, `refs/heads/${branch}`]);
  const stage = mkdtempSync(join(tmpdir(), "demur-release-"));
  try {
    const files = join(stage, "files");
    for (const path of SHIPPED) cpSync(join(root, path), join(files, path), { recursive: true });
    writeFileSync(join(files, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    const staging = {
      GIT_DIR: git(["rev-parse", "--absolute-git-dir"]),
      GIT_WORK_TREE: files,
      GIT_INDEX_FILE: join(stage, "index"),
    };
    git(["-c", "core.autocrlf=false", "add", "--all", "--force"], staging, files);
    const message = ["-m", `Release ${tag}`, "-m", `Built from ${git(["rev-parse", "HEAD"])}.`];
    const commit = git([
      "commit-tree",
      git(["write-tree"], staging, files),
      ...(parent ? ["-p", parent] : []),
      ...message,
    ]);
    git(["push", "--quiet", "--atomic", remote, `${commit}:refs/heads/${branch}`, `${commit}:refs/tags/${tag}`]);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  return { kind: "published", branch, tag };
}
