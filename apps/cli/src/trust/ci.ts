import type { Session } from "../session.js";

/** Nearly every service sets `CI`. The others are for those that do not, and are set only inside a job. */
const JOB_VARIABLES = [
  "CI",
  "GITHUB_ACTIONS",
  "GITLAB_CI",
  "TF_BUILD",
  "TEAMCITY_VERSION",
  "CODEBUILD_BUILD_ID",
  "JENKINS_NODE_COOKIE",
];

/** People write `CI=false` and `CI=` at a desk to say that it is none. */
export function isCi(env: Session["env"]): boolean {
  return JOB_VARIABLES.some((name) => !/^(?:|0|false|no|off)$/i.test(env[name]?.trim() ?? ""));
}
