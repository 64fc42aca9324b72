// The API requests of a one-line push to a merge request, and how they grow with the notes before it.
// Usage: npx tsx bench/merge-request/run.ts
import { locateMergeRequest, reviewMergeRequest } from "@demur/adapters/gitlab";
import { flaw, soundLines, startGitLab, startHostedScene, tokenOf } from "@demur/testkit/gitlab";
import { report } from "../figures.js";

const FINDINGS = 20;
const PAGE = 100;
/** A run lists the discussions three times (before, before writing, after) and their editors once. */
const LISTINGS = 4;

const { repo, host: gitlab, env, close } = await startHostedScene({}, startGitLab);
const { mergeRequest } = gitlab;

async function requestsOfRun(): Promise<number> {
  const job = { ...env, ...gitlab.pipelineEnv() };
  gitlab.requests.length = 0;
  const address = locateMergeRequest(undefined, { env: job });
  const outcome = await reviewMergeRequest({ ...address, env: job, token: tokenOf(), publish: true });
  if (outcome.kind === "closed" || outcome.failure) throw new Error("The run did not finish.");
  return gitlab.requests.length;
}

try {
  for (const others of [0, 1000, 4000]) {
    // Other people's notes come first, so that ours are on the last page.
    mergeRequest.discussions = [];
    for (let count = 0; count < others; count++) mergeRequest.post("ada", "A remark");
    const flaws = Array.from({ length: FINDINGS }, (_, index) => [`file-${index}.ts`, flaw(`number${index}`)]);
    repo.commit({ ...Object.fromEntries(flaws), "values.ts": soundLines("value", 40) });
    const first = await requestsOfRun();

    repo.commit({ "values.ts": (text) => text.replace("= 20;", "= 21;") });
    const limit = 12 + (LISTINGS * others) / PAGE;
    report(
      `API requests of a one-line push after ${others} other notes`,
      await requestsOfRun(),
      limit,
      `the first review made ${first}`,
    );
    if (others > 0) continue;
    repo.commit({ "file-0.ts": "chargeOnce(card);\n" });
    report("API requests of one that fixes a finding", await requestsOfRun(), 12, "its thread is edited and resolved");
  }
} finally {
  await close();
}
