import { flaw, soundLines, startGitLab, startHostedScene } from "@demur/testkit/gitlab";
import { onTestFinished } from "vitest";
import { findToken, locateMergeRequest, reviewMergeRequest } from "./index.js";

export async function onGitLab(base = {}, address = {}) {
  const scene = await startHostedScene(base, (repo) => startGitLab(repo, address));
  onTestFinished(scene.close);
  const { host: gitlab } = scene;

  /** A job in a merge request pipeline, by default that of the branch's tip. */
  async function run(variables = gitlab.pipelineEnv(), options = {}) {
    const env = { ...scene.env, ...variables };
    const address = locateMergeRequest(undefined, { env });
    const outcome = await reviewMergeRequest({ ...address, env, token: findToken(env), publish: true, ...options });
    if (outcome.kind === "closed") throw new Error("The merge request is closed.");
    return {
      ...outcome,
      statuses: outcome.review.findings.map(({ status }) => status),
      reason: outcome.review.scope.reason,
    };
  }
  return { ...scene, gitlab, mergeRequest: gitlab.mergeRequest, run };
}

/** A merge request that was reviewed once, and is blocked by one finding at pay.ts:4. */
export async function blocked(base = {}, address = {}) {
  const scene = await onGitLab(base, address);
  scene.repo.commit({ "pay.ts": soundLines("value", 3) + flaw("twice") });
  await scene.run();
  const { threads, loneNotes } = scene.mergeRequest;
  return { ...scene, thread: threads[0], note: loneNotes[0] };
}
