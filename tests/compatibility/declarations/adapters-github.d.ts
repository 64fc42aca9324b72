import type { Estimate, Links, Overrides, Progress, Review, ReviewRequest, Settings } from "./engine.js";
import type { History, Memory, Subject } from "./marker.js";

type Environment = Readonly<Record<string, string | undefined>>;
interface Host {
  serverUrl: string;
  apiUrl: string;
  graphqlUrl: string;
}
declare function hostFrom(env: Environment, otherwise?: string): Host;
interface PullAddress {
  host: Host;
  repository: string;
  number: number;
}
declare function locatePullRequest(
  target: string,
  options: {
    env: Environment;
    originUrl?: string;
  },
): PullAddress;
interface Access {
  host: Host;
  repository: string;
  token: string;
  env: Environment;
  signal?: AbortSignal;
}
interface SettingsChoice {
  overrides?: Overrides;
  settingsFile?: {
    source: string;
    content: string | Uint8Array;
  };
}
interface Pull {
  subject: Subject;
  open: boolean;
  title: string;
  description: string;
  author?: string;
  head: string;
  baseRef: string;
  fork: boolean;
}
interface PullOptions extends Access, SettingsChoice {
  number: number;
  tempDir?: string;
}
interface ReviewChoices extends PullOptions, Pick<ReviewRequest, "full" | "raise" | "waivedBy" | "notices"> {
  root?: string;
  onProgress?: (event: Progress) => void;
  onSecrets?: (secrets: readonly string[]) => void;
}
declare function estimatePullRequest(options: ReviewChoices): Promise<Estimate>;
declare function hasWriteAccess(access: Access, login: string): Promise<boolean>;
interface PullState {
  subject: Subject;
  head: string;
  history: History;
  memory: Memory;
  notices: string[];
}
declare function readPullState(options: PullOptions): Promise<PullState>;
interface PullReviewOptions extends ReviewChoices {
  publish: boolean;
  isUnprivileged?: (pull: Pull) => boolean;
  onStart?: (pull: Pull) => Promise<void>;
}
interface PullReview {
  kind: "reviewed";
  review: Review;
  passed: boolean;
  publication: "posted" | "unchanged" | "none";
  url?: string;
  failure?: string;
  warnings: string[];
  settings: Settings;
  links: Links;
}
declare function reviewPullRequest(options: PullReviewOptions): Promise<
  | PullReview
  | {
      kind: "closed";
    }
>;
interface CommitStatus {
  sha: string;
  state: "pending" | "success" | "failure" | "error";
  description: string;
  url?: string;
}
declare function setCommitStatus(access: Access, { sha, state, description, url }: CommitStatus): Promise<void>;
declare function findToken(host: Host, env: Environment): Promise<string>;
declare function workflowTemplate(options?: { action?: string; keyEnvs?: readonly string[] }): string;

export {
  type Access,
  type CommitStatus,
  estimatePullRequest,
  findToken,
  type Host,
  hasWriteAccess,
  hostFrom,
  locatePullRequest,
  type Pull,
  type PullAddress,
  type PullReview,
  type PullReviewOptions,
  type PullState,
  readPullState,
  reviewPullRequest,
  setCommitStatus,
  workflowTemplate,
};
