// What `demur stats` takes for a busy month. Build first.
// Usage: npx tsx bench/stats/run.ts
import assert from "node:assert/strict";
import { hostFrom, reviewPullRequest } from "@demur/adapters/github";
import { decodeMarker, decodeTag, encodeMarker, encodeTag } from "@demur/marker";
import { flaw, type Scene, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { median, report } from "../figures.js";
import { measure } from "../scale/measure.js";

const PUSHES = 4;
const FINDINGS_PER_PUSH = 5;
const REPEATS = 3;

/** Four pushes that each bring findings. Every other thread has an answer, and every fifth is dismissed. */
async function playOne({ repo, pull, env }: Scene): Promise<void> {
  for (let push = 0; push < PUSHES; push++) {
    const names = Array.from({ length: FINDINGS_PER_PUSH }, (_, index) => `p${push}f${index}`);
    repo.commit(
      Object.fromEntries(names.map((name) => [`src/part-${push}/${name}.ts`, soundLines(name, 40) + flaw(name)])),
    );
    await reviewPullRequest({
      host: hostFrom(env),
      repository: "acme/shop",
      number: 7,
      token: tokenOf(),
      env,
      publish: true,
    });
  }
  for (const [index, thread] of pull.threads.entries()) {
    if (index % 2 === 0) pull.addReply(thread, "grace", "Only our own scheduler calls this. ".repeat(6));
    if (index % 5 === 0) thread.resolvedBy = "grace";
  }
}

/** A merged pull request on which the same was said, with state that is bound to its own number. */
function addCopy({ pull: first }: Scene): void {
  const pull = first.addSibling("main");
  const rebound = (body: string): string => {
    const [decoded, tag] = [decodeMarker(body), decodeTag(body)];
    const prose = body.slice(0, body.lastIndexOf("<!-- demur:"));
    if (tag) return prose + encodeTag({ ...tag, subject: { ...tag.subject, pull: pull.number } });
    if (decoded.kind !== "found") return body;
    return prose + encodeMarker({ ...decoded.marker, subject: { ...decoded.marker.subject, pull: pull.number } });
  };
  pull.reviews = first.reviews.map((review) => ({ ...review, body: rebound(review.body) }));
  pull.threads = first.threads.map((thread) => ({ ...thread, body: rebound(thread.body) }));
  pull.close(true);
}

async function statsOver(scene: Scene, pulls: number): Promise<{ ms: number; megabytes: number; requests: number }> {
  while (scene.pull.siblings.length + 1 < pulls) addCopy(scene);
  const command = { directory: scene.repo.dir, args: ["stats"], env: { ...scene.env, GITHUB_TOKEN: tokenOf() } };
  const runs = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    scene.github.requests.length = 0;
    const run = await measure(command, scene.model);
    assert.equal(run.code, 0, run.stderr);
    assert.equal(JSON.parse(run.stdout).blockers.raised, pulls * PUSHES * FINDINGS_PER_PUSH);
    runs.push(run);
  }
  const [ms, megabytes] = [median(runs.map((run) => run.ms)), median(runs.map((run) => run.megabytes))];
  return { ms: Math.round(ms), megabytes: Math.round(megabytes), requests: scene.github.requests.length };
}

const scene = await startScene();
try {
  scene.repo.git("remote", "add", "origin", `${scene.env.GITHUB_SERVER_URL}/acme/shop.git`);
  await playOne(scene);
  const each = `each with ${scene.pull.reviews.length} reviews and ${scene.pull.threads.length} threads`;
  const few = await statsOver(scene, 20);
  const many = await statsOver(scene, 200);
  report("API requests for 200 pull requests", many.requests, 30, each);
  report("peak memory, MB", many.megabytes, 200, `${few.megabytes} MB for 20`);
  report("time for 200, as a multiple of 20", many.ms / few.ms, 12, `${many.ms} ms, ${few.ms} ms`);
} finally {
  await scene.close();
}
