import type { History, Marker, PassSpend, Severity, Subject } from "./marker.js";
import type { FileTree } from "./retrieval.js";
import type { Ancestry, FileChange, Patch, ScopeReason } from "./scope.js";

interface ProviderSettings {
  timeout_s: number;
  family: "openai" | "anthropic";
  base_url: string;
  key_env?: string;
  key_file?: string;
  key_header?: string;
  extra_headers?: Record<string, string>;
  extra_body?: Record<string, unknown>;
}
interface ModelSettings {
  provider: string;
  name: string;
  input_price?: number;
  cached_input_price?: number;
  output_price?: number;
  context_window?: number;
  reasoning_effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  thinking_budget?: number;
  extra_body?: Record<string, unknown>;
}
declare const SETTINGS_FILE = ".demur.toml";
interface Settings {
  providers: Record<string, ProviderSettings>;
  models: { deep?: ModelSettings; triage?: ModelSettings };
  profile: "quick" | "standard" | "deep";
  lenses: { correctness: boolean; security: boolean; performance: boolean; style: boolean };
  block_on: { severities: ("blocker" | "warning" | "note")[] };
  ignore: { paths: string[] };
  budget: { per_pr_usd: number; unlimited: boolean };
  limits: { deep_calls: number; comments: number; max_tokens: number; concurrency: number };
  retrieval: { enabled: boolean; max_rounds: number; max_kb: number };
  scope: { reuse_after_rewrite: boolean };
  state: { trusted: string[] };
  dismissal: { by: "anyone" | "writers" | "not-author" };
  gate: { incomplete: "fail" | "pass"; keyless: "fail" | "pass" };
  paths: { match: string[]; instructions: string }[];
}
declare const GUIDELINE_FILES: readonly string[];
declare class DemurError extends Error {
  name: string;
}
interface Repository {
  ancestry(older: string, newer: string): Promise<Ancestry>;
  compare(from: string, to: string): Promise<FileChange[]>;
  patch(changes: readonly FileChange[], maxBytes: number): Promise<Patch[] | "too-large">;
  read(revision: string, paths: readonly string[]): Promise<Map<string, string>>;
  tree?(revision: string): FileTree;
}
interface Price {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
}
interface Usage {
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
}
interface Message {
  role: "system" | "user" | "assistant";
  text: string;
  cache?: boolean;
}
interface ModelRequest {
  pass: "review" | "cross_examine" | "recheck" | "verify";
  messages: readonly Message[];
  schema: Record<string, unknown>;
  maxTokens: number;
}
type ModelReply =
  | {
      kind: "complete";
      text: string;
      usage?: Usage;
    }
  | {
      kind: "unfinished";
      detail: string;
      usage?: Usage;
    }
  | {
      kind: "failed";
      detail: string;
      retry: "later" | "no" | "give-up";
      retryAfterMs?: number;
      billable: boolean;
    };
interface Model {
  name: string;
  price: Price;
  contextWindow?: number;
  ask(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply>;
}
type Models =
  | {
      kind: "ready";
      deep: Model;
      triage: Model;
    }
  | {
      kind: "none";
    }
  | {
      kind: "unavailable";
      reason: string;
    };
type Progress =
  | {
      kind: "planned";
      passes: number;
    }
  | {
      kind: "started";
      pass: string;
    }
  | {
      kind: "waiting";
      pass: string;
      ms: number;
      reason: string;
    }
  | {
      kind: "finished";
      pass: string;
      runUsd: number;
      failure?: string;
    };
interface Ports {
  repository: Repository;
  models: Models;
  history?: () => Promise<History>;
  guidelines?: (paths: readonly string[]) => Promise<Map<string, string>>;
  onProgress?: (event: Progress) => void;
  signal?: AbortSignal;
}
interface ReviewRequest {
  settings: Settings;
  head: string;
  base: string;
  mergeBase: string;
  baseRef?: string;
  subject?: Subject;
  title?: string;
  description?: string;
  full?: boolean;
  fork?: boolean;
  secrets?: readonly string[];
  privatePaths?: readonly string[];
  raise?: {
    usd: number;
    by: string;
  };
  waivedBy?: string;
  notices?: readonly string[];
}
type Verdict = "approve" | "request_changes" | "incomplete";
interface Finding {
  fingerprint: string;
  status: "new" | "carried" | "fixed" | "dismissed" | "withdrawn";
  was?: "open" | "fixed" | "dismissed";
  reason: string;
  severity: Severity;
  blocking: boolean;
  source: string;
  path: string;
  start: number;
  end: number;
  message: string;
  harm: string;
  suggestion?: string;
  code: string[];
  dismissedBy?: string;
  thread?: {
    url?: string;
  };
}
interface Coverage {
  reviewed: string[];
  skipped: {
    path: string;
    reason: string;
  }[];
  owed: {
    path: string;
    reason: string;
  }[];
}
interface Review {
  verdict: Verdict;
  previousVerdict?: Verdict;
  scope: {
    kind: "full" | "delta";
    reason: ScopeReason;
    since: string | null;
    head: string;
  };
  findings: Finding[];
  coverage: Coverage;
  spend: {
    runUsd: number;
    totalUsd: number;
    capUsd?: number;
    passes: PassSpend[];
  };
  notices: string[];
  models: string[];
  marker: Marker;
  stateChanged: boolean;
  patches: Patch[];
}
interface Estimate {
  scope: Review["scope"];
  passes: {
    name: string;
    model: string;
    paths: string[];
    inputTokens: number;
    likelyUsd: number;
    worstUsd: number;
  }[];
  skipped: Coverage["skipped"];
  likelyUsd: number;
  worstUsd: number;
  spentUsd: number;
  capUsd?: number;
  notices: string[];
}
declare function isOpen({ status }: Pick<Finding, "status">): boolean;
declare function estimate(request: ReviewRequest, ports: Ports): Promise<Estimate>;
type Place = "paragraph" | "cell";
declare function codeSpan(untrusted: string, place?: Place): string;
declare function codeBlock(lines: readonly string[], info?: string): string;
interface Links {
  lines(path: string, start: number, end: number): string;
  commit(sha: string): string;
}
declare function renderComment(
  finding: Finding,
  options: {
    exact: boolean;
    links?: Links;
    maxBytes: number;
  },
): string;
declare function renderEstimate(estimate: Estimate, format: "text" | "markdown"): string;
declare function toEstimateReport(
  estimate: Estimate,
  options: {
    format: "json" | "sarif";
    version: string;
  },
): object;
interface Report {
  version: 1;
  verdict: Verdict;
  scope: Review["scope"];
  findings: {
    fingerprint: string;
    status: Finding["status"];
    reason: string;
    severity: Severity;
    path: string;
    start_line: number;
    end_line: number;
    message: string;
    harm: string;
    suggestion: string | null;
  }[];
  coverage: Coverage;
  spend: {
    run_usd: number;
    total_usd: number;
    passes: {
      name: string;
      usd: number;
      input_tokens: number;
      output_tokens: number;
    }[];
  };
  notices: string[];
}
declare function toReport({ verdict, scope, findings, coverage, spend, notices }: Review): Report;
type Host = "github" | "local";
declare function renderMarkdown(
  review: Review,
  options?: {
    maxBytes?: number;
    links?: Links;
    host?: Host;
  },
): string;
declare function plainText(untrusted: string): string;
declare function toSarif(
  review: Review,
  options: {
    version: string;
  },
): object;
declare function renderText(
  review: Review,
  options: {
    color: boolean;
    width: number;
    advice?: string;
  },
): string;
declare function formatUsd(amount: number): string;
declare function headline(review: Review): string;
declare function review(request: ReviewRequest, ports: Ports): Promise<Review>;
interface Masker {
  learn(text: string): Promise<void>;
  mask(text: string): string;
}
declare function createMasker(secrets: readonly string[]): Masker;
declare const LOCAL_SUBJECT: Subject;
interface Overrides {
  model?: string;
  profile?: string;
}
declare function overridesFrom(flags: Overrides, env: Record<string, string | undefined>): Overrides;
interface SettingsProblem {
  line?: number;
  message: string;
}
type ParsedSettings =
  | {
      kind: "valid";
      settings: Settings;
    }
  | {
      kind: "invalid";
      problems: SettingsProblem[];
      message: string;
    };
declare function parseSettings(
  content: string | Uint8Array | undefined,
  {
    source,
    overrides,
  }?: {
    source?: string;
    overrides?: Overrides;
  },
): ParsedSettings;
declare function passesGate(verdict: Verdict, settings: Settings): boolean;

export {
  type Coverage,
  codeBlock,
  codeSpan,
  createMasker,
  DemurError,
  type Estimate,
  estimate,
  type Finding,
  formatUsd,
  GUIDELINE_FILES,
  headline,
  isOpen,
  type Links,
  LOCAL_SUBJECT,
  type Masker,
  type Message,
  type Model,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
  type Models,
  type Overrides,
  overridesFrom,
  type ParsedSettings,
  type Ports,
  type Price,
  type Progress,
  type ProviderSettings,
  parseSettings,
  passesGate,
  plainText,
  type Report,
  type Repository,
  type Review,
  type ReviewRequest,
  renderComment,
  renderEstimate,
  renderMarkdown,
  renderText,
  review,
  SETTINGS_FILE,
  type Settings,
  type SettingsProblem,
  toEstimateReport,
  toReport,
  toSarif,
  type Usage,
  type Verdict,
};
