import type { Memory, Subject } from "@demur/marker";
import type { FileChange } from "@demur/scope";
import type { Settings } from "./settings/schema.js";

/** A finding's thread, oldest comment first, whose last comment wants an answer. */
export interface Question {
  fingerprint: string;
  comments: readonly { author: string; body: string }[];
}

/** What was on record where this change was reviewed before, such as a pull request that was closed unmerged. */
export interface Predecessor extends Pick<Memory, "findings" | "marker"> {
  /** It follows "from": "#7". */
  name: string;
  /**
   * Set for the author's own reviews, whose dismissals and fixes come along. The change holds either the "commits" that
   * were reviewed, and takes every finding, or perhaps their "lines", and takes the findings whose lines it writes.
   */
  holds?: "commits" | "lines";
}

/** A remark of the host's. It is shown as something to act on, unless it is marked as routine. */
export type HostNotice = string | { text: string; routine: boolean };

/** What to review. */
export interface ReviewRequest {
  settings: Settings;
  head: string;
  /** The tip of the base branch. */
  base: string;
  mergeBase: string;
  /** The base branch's name, if it has one. */
  baseRef?: string;
  /** The pull request that state is bound to. Leave it out for a local review. */
  subject?: Subject;
  title?: string;
  description?: string;
  /** The date that the model is told. By default, now. */
  today?: Date;
  /** Review everything, whatever was reviewed before. */
  full?: boolean;
  /** The head comes from a fork, so nothing is retrieved. */
  fork?: boolean;
  /** Our own keys and tokens, to be masked wherever they turn up. */
  secrets?: readonly string[];
  /** Files that no model may be shown on its own request: the settings file and key files, from the root. */
  privatePaths?: readonly string[];
  /** Changes that the host keeps out of this review. Passes are told their paths, so that they report none missing. */
  excluded?: readonly FileChange[];
  /** The run takes over the findings that its history lacks. Of two that know a finding, the first decides. */
  predecessors?: readonly Predecessor[];
  /** A person raised this pull request's cap. */
  raise?: { usd: number; by: string };
  /** A person accepts what the last run left owed, if that run was at this same head. */
  waivedBy?: string;
  /**
   * Recheck the open findings, showing how `paths` have changed since each was raised. Without `by`, the writer who asked,
   * a path counts once for a head, so that a script cannot ask until a model gives in.
   */
  recheck?: { paths: readonly string[]; by?: string };
  /** Only bring the verdict up to date, and answer `question`. New code stays owed, and rechecks stay due. */
  refresh?: { question?: Question };
  /** The host's own remarks, to be listed with the engine's. */
  notices?: readonly HostNotice[];
}
