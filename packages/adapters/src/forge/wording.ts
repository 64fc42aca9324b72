// What a pull request's run says about itself, beside the engine's notices.
import type { Exemption, Review, Sibling } from "@demur/engine";
import type { Dialect, Pull } from "./forge.js";

export const LATE_WAIVER =
  "Nothing was waived, as this commit's review dates from after the command. Comment /demur waive again to accept what is owed now.";

export const OVERTAKEN =
  "Another run kept writing while this one did, so this run's result may lack its findings.\nRun again to join them.";

/** Follows "No model read this change." */
export function exemptionReason(exemption: Exemption, host: Dialect["host"]): string {
  const onGitLab =
    exemption.kind === "author"
      ? " A pipeline that someone else starts reads it."
      : " Retry the job once that has changed.";
  const remedy =
    host === "github" ? " Someone with write access can comment /demur to have it reviewed now." : onGitLab;
  switch (exemption.kind) {
    case "keyless":
      return `Runs for forks and Dependabot get no key.${remedy}`;
    case "draft":
      return `It is a draft, and skip.drafts is on, so it will be read once it is marked ready.${remedy}`;
    case "label":
      return `It has the label "${exemption.label}", which is in skip.labels.${remedy}`;
    case "author":
      return `Its author, ${exemption.author}, is in skip.authors.${remedy}`;
  }
}

/** A workflow can grant Dependabot's runs more, but not a fork's. */
export function readOnlyNotice({ fork }: Pick<Pull, "fork">): string {
  const remedy = fork ? "" : ' To have it posted, add "pull-requests: write" to the workflow\'s permissions.';
  return `This run's token is read-only, so the review was not posted.${remedy}`;
}

export function otherCommitFailure(commit: string, head: string): string {
  return (
    `This job belongs to ${commit.slice(0, 7)}, but the commit under review is ${head.slice(0, 7)}, so it cannot pass.\n` +
    "If that is a later push, see the job of that push. Otherwise run this one again."
  );
}

export function siblingPhrase({ number, standing }: Sibling): string {
  return `#${number} has the same commit, and ${standing === "blocked" ? "is blocked" : "has not been reviewed in full"}`;
}

export function noting(review: Review, notices: readonly string[]): Review {
  return { ...review, notices: [...review.notices, ...notices.map((text) => ({ kind: "host" as const, text }))] };
}
