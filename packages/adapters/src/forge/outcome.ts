import {
  type CommitState,
  type Exemption,
  headline,
  type Links,
  type Mishap,
  type Review,
  rulingOn,
  type Settings,
  withNotices,
} from "@demur/engine";
import type { Dialect } from "./dialect.js";
import { asForgeFailure, type Forge } from "./forge.js";
import type { Publication } from "./publish.js";
import type { PullSession } from "./session.js";
import { unclearedSibling } from "./siblings.js";
import { OVERTAKEN, otherCommitFailure, siblingPhrase } from "./wording.js";

export interface PullReview {
  kind: "reviewed";
  review: Review;
  /** Whether the check should be green. */
  passed: boolean;
  /**
   * "edited": there was no news, so our newest review was brought up to date. "unchanged": it already says all of this.
   * "none": publishing was not asked for, or not possible.
   */
  publication: "posted" | "edited" | "unchanged" | "none";
  /** Of the review that this run posted. */
  url?: string;
  /** Why the run has failed, whatever its verdict. */
  failure?: string;
  /** What a status on the reviewed commit should say. Absent when it should be left as it is. */
  status?: { state: CommitState; description: string };
  /** Lesser steps that failed. */
  warnings: string[];
  settings: Settings;
  links: Links;
  dialect: Dialect;
}

/** How the job that makes a run shows its result. */
export interface JobOptions {
  /** The commit that the job is attached to. It passes only if that very commit was judged. */
  commit?: string;
  /** The job sets a commit status, which is then the gate. */
  setsStatus?: boolean;
}

/** How far a run got. */
export interface Ending {
  review: Review;
  exemption?: Exemption;
  mishap?: Mishap;
  failure?: string;
  published?: Extract<Publication, { latest: unknown }>;
}

/** Puts a run's circumstances to the gate, and its ruling into words. */
export async function outcomeOf(
  forge: Pick<Forge, "siblingsAt" | "dialect">,
  { pull, settings, remote }: Pick<PullSession, "pull" | "settings" | "remote">,
  ending: Ending,
  { commit, setsStatus, refresh }: JobOptions & { refresh?: object },
): Promise<PullReview> {
  const { review, exemption, published } = ending;
  const onOtherCommit = commit !== undefined && commit !== pull.head;
  const circumstances = { exemption, mishap: ending.mishap, onOtherCommit, setsStatus, refresh: refresh !== undefined };
  let ruling = rulingOn(review.verdict, settings, circumstances);
  let failure = ending.mishap === "overtaken" ? OVERTAKEN : ending.failure;
  let sharing: string | undefined;

  if (ruling.status === "success" && (commit || setsStatus)) {
    try {
      const sibling = await unclearedSibling(forge, pull.head, settings);
      ruling = rulingOn(review.verdict, settings, { ...circumstances, sibling });
      sharing = sibling && siblingPhrase(sibling);
    } catch (error) {
      ruling = rulingOn(review.verdict, settings, { ...circumstances, mishap: "failed" });
      failure = asForgeFailure(error).message;
    }
  }
  const title = headline(ending.mishap ? { ...review, verdict: ruling.verdict } : review);
  const status = ruling.status && { state: ruling.status, description: failure?.split("\n")[0] ?? sharing ?? title };
  const shared = sharing && `${sharing}. A result belongs to the commit, so none is green until both are clear.`;
  if (onOtherCommit) failure ??= otherCommitFailure(commit, pull.head);
  if (!ruling.passed) failure ??= shared;
  return {
    kind: "reviewed",
    review: { ...withNotices(review, shared ? [shared] : []), verdict: ruling.verdict },
    passed: ruling.passed,
    publication: published?.kind ?? "none",
    url: published?.url,
    failure,
    status,
    warnings: [...(published?.warnings ?? []), ...(shared && ruling.passed ? [shared] : [])],
    settings,
    links: remote.links,
    dialect: forge.dialect,
  };
}
