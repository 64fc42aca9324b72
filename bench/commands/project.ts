import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeMarker, decodeTag, encodeMarker, encodeTag } from "@demur/marker";
import type { TestRepo } from "@demur/testkit/git";
import { flaw, type Scene, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { type LoopbackGitLab, startGitLab } from "@demur/testkit/gitlab";
import { git } from "../git.js";

/** One repository, as a clone with the branch `feature`, on loopback GitHub and on loopback GitLab. */
export interface Project extends Scene {
  gitlab: LoopbackGitLab;
  /** How many pull requests `stats` and `learn` are to find. */
  pulls: number;
}

/** A real repository's branch is its last commits, and a made-up one's a single line. */
const SMALL = { findings: 1, pulls: 1 };
const LARGE = { findings: 20, pulls: 200, commits: 20 };

/** Without `real`, the repository is a tiny one. `real` lends its objects, and is not written to. */
export async function startProject(real?: string): Promise<Project> {
  const scene = await startScene({ settings: "[budget]\nunlimited = true\n[retrieval]\nenabled = true" });
  const { repo, model } = scene;
  const { findings, pulls } = real ? LARGE : SMALL;
  if (real) borrowHistory(repo, real);
  else writeHistory(repo);
  const flaws = Array.from({ length: findings }, (_, index) => [`src/flaw${index}.ts`, flaw(`number${index}`)]);
  repo.commit(Object.fromEntries(flaws));
  repo.git("remote", "add", "origin", `${scene.env.GITHUB_SERVER_URL}/acme/shop.git`);
  repo.git("update-ref", "refs/remotes/origin/main", "main");

  const { respond } = model;
  model.respond = (call) => (call.pass === "learn" ? { json: { rules: [] } } : respond?.(call));
  const gitlab = await startGitLab(repo);
  return {
    ...scene,
    gitlab,
    pulls,
    env: { ...scene.env, GITHUB_TOKEN: tokenOf(), HOME: join(repo.dir, ".git/home") },
    close: () => gitlab.close().then(scene.close),
  };
}

/** Enough for a backtest to find one regression. */
function writeHistory(repo: TestRepo): void {
  repo.git("switch", "--quiet", "main");
  repo.commit({ "src/rates.ts": soundLines("rate", 20) });
  const broken = repo.commit({ "src/rates.ts": (text) => text.replace("= 2;", "= 200;") });
  repo.commit({ "src/rates.ts": (text) => text.replace("= 200;", "= 2;") }, `Restore a rate\n\nFixes: ${broken}`);
  repo.git("switch", "--quiet", "--force-create", "feature");
}

function borrowHistory(repo: TestRepo, real: string): void {
  const settings = readFileSync(join(repo.dir, ".demur.toml"), "utf8");
  const objects = git(real, "rev-parse", "--path-format=absolute", "--git-path", "objects");
  const tip = git(real, "rev-parse", "HEAD").trim();
  writeFileSync(join(repo.dir, ".git/objects/info/alternates"), objects);
  repo.git("switch", "--quiet", "--force-create", "main", `${tip}~${LARGE.commits}`);
  repo.commit({ ".demur.toml": settings });
  repo.git("switch", "--quiet", "--force-create", "feature");
  repo.git("merge", "--quiet", "--no-edit", tip);
}

/** Makes a past out of the reviewed pull request: merged copies of it, in which a writer dismissed every fifth finding. */
export function mergeCopies({ pull: first, pulls }: Project): void {
  for (const thread of first.threads.filter((_, index) => index % 5 === 0)) {
    first.addReply(thread, "grace", "Only our own scheduler calls this, and it never retries.");
    thread.resolvedBy = "grace";
  }
  while (first.siblings.length < pulls) {
    const pull = first.addSibling("main");
    pull.reviews = first.reviews.map((review) => ({ ...review, body: boundTo(pull.number, review.body) }));
    pull.threads = first.threads.map((thread) => ({ ...thread, body: boundTo(pull.number, thread.body) }));
    pull.close(true);
  }
}

/** State counts only on the pull request that it names. */
function boundTo(pull: number, body: string): string {
  const [decoded, tag] = [decodeMarker(body), decodeTag(body)];
  const prose = body.slice(0, body.lastIndexOf("<!-- demur:"));
  if (tag) return prose + encodeTag({ ...tag, subject: { ...tag.subject, pull } });
  if (decoded.kind !== "found") return body;
  return prose + encodeMarker({ ...decoded.marker, subject: { ...decoded.marker.subject, pull } });
}
