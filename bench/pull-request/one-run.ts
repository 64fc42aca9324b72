// One run with the requests that the Action makes, in a process of its own so that its peak memory can be read.
import { hostFrom, reviewPullRequest, setCommitStatus } from "@demur/adapters/github";

export interface Measurement {
  ms: number;
  peakMb: number;
}

const { env } = process;
const access = { host: hostFrom(env), repository: env.GITHUB_REPOSITORY ?? "", token: env.GITHUB_TOKEN ?? "", env };
const started = performance.now();
const result = await reviewPullRequest({
  ...access,
  number: 7,
  publish: true,
  onStart: ({ head }) => setCommitStatus(access, { sha: head, state: "pending", description: "Reviewing" }),
});
if (result.kind !== "reviewed" || result.publication !== "posted") throw new Error("The run posted no review.");
await setCommitStatus(access, { sha: result.review.scope.head, state: "failure", description: "Reviewed" });

const measurement: Measurement = {
  ms: Math.round(performance.now() - started),
  peakMb: Math.round(process.resourceUsage().maxRSS / 1024),
};
console.log(JSON.stringify(measurement));
