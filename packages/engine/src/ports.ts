import type { History } from "@demur/marker";
import type { FileTree } from "@demur/retrieval";
import type { Ancestry, FileChange, Patch } from "@demur/scope";

/** Read-only access to commits. A revision is whatever id the host gave the engine, now or in an earlier run. */
export interface Repository {
  /** Whether `older` is `newer` or one of its ancestors. "unknown" when either cannot be read. Never throws for that. */
  ancestry(older: string, newer: string): Promise<Ancestry>;
  /**
   * The files that differ, with renames detected, in path order. With `concerning`, only renames from or to those paths
   * need be found, which can spare fetching everyone else's files.
   */
  compare(from: string, to: string, concerning?: ReadonlySet<string>): Promise<FileChange[]>;
  /**
   * One patch for each change, in order, made from its two version ids alone: any two versions may be paired.
   * Gives up with "too-large" as soon as the patches of the text files pass `maxBytes` together.
   */
  patch(changes: readonly FileChange[], maxBytes: number): Promise<Patch[] | "too-large">;
  /** The decoded text of each path that is a text file at `revision`. A link reads as its target's name. */
  read(revision: string, paths: readonly string[]): Promise<Map<string, string>>;
  /** The size in bytes of each of these file versions, by id, without reading their content into memory. */
  sizes?(ids: readonly string[]): Promise<ReadonlyMap<string, number>>;
  /** The files that retrieval may search. Without it, retrieval is off. */
  tree?(revision: string): FileTree;
}

/** US dollars per million tokens. */
export interface Price {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
}

export interface Usage {
  /** The whole prompt, cache reads and writes included. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  /** Reasoning included. */
  outputTokens: number;
  /** What the provider says that it charged, which then counts in place of the tokens' price. */
  usd?: number;
}

export interface Message {
  role: "system" | "user" | "assistant";
  text: string;
  /** Another request will probably repeat the conversation up to here. */
  cache?: boolean;
}

export interface ModelRequest {
  /** The pass's name, which is also the schema's. */
  pass: "review" | "cross_examine" | "recheck" | "verify" | "answer" | "learn";
  /** One system message, then user and assistant in turn. */
  messages: readonly Message[];
  /** JSON Schema of the reply, in the strict subset that both provider families accept. */
  schema: Record<string, unknown>;
  maxTokens: number;
}

export type ModelReply =
  | { kind: "complete"; text: string; usage?: Usage }
  /** The model ran, and is paid for, but was cut off, refused, or stopped for an unknown reason. */
  | {
      kind: "unfinished";
      detail: string;
      usage?: Usage;
      /** It reached the request's `maxTokens`. */
      cutOff?: boolean;
      /** The model or a filter declined what the request holds, and would again. */
      refused?: boolean;
    }
  | {
      kind: "failed";
      /** One or two sentences for the user: what went wrong, and what to do. */
      detail: string;
      /**
       * "later": a passing fault. "elsewhere": the same, but the provider wants no retry. "no": this request will never
       * work. "give-up": no request will (key, quota).
       */
      retry: "later" | "elsewhere" | "no" | "give-up";
      retryAfterMs?: number;
      /** A filter or a gateway declined what the request holds. A request without that part may pass. */
      refused?: boolean;
      /** The provider may have run the request all the same, as after a timeout. */
      billable: boolean;
      /** What it is known to have cost nevertheless. */
      usage?: Usage;
    };

/** Something that a model's server would not take, and what is sent in its place, if anything. */
export interface StepDown {
  refused: string;
  instead?: string;
}

export interface Model {
  /** `provider/name`, as shown to people. */
  name: string;
  price: Price;
  /** A reply may report a charge even where `price` is nothing, so it is not called past the cap. */
  mayCharge?: boolean;
  /** In tokens, prompt and reply together. */
  contextWindow?: number;
  /** The window that the server really gives it, where the server can be asked. Throws only when `signal` aborts. */
  servedWindow?(signal?: AbortSignal): Promise<number | undefined>;
  /** One paid attempt: the engine retries, since each attempt reserves money. Throws only when `signal` aborts. */
  ask(request: ModelRequest, signal?: AbortSignal): Promise<ModelReply>;
  /** How requests to it have had to be changed so far. The review discloses each. */
  stepDowns?(): readonly StepDown[];
}

export interface ModelChoice {
  deep: Model;
  triage: Model;
  /** Takes a pass that the planned model refused or could not be reached for. */
  fallback?: Model;
}

export type Models =
  | ({ kind: "ready" } & ModelChoice)
  /** None is configured: the built-in checks are the whole review. */
  | { kind: "none" }
  /** One is configured but cannot be called, so the change stays owed. */
  | { kind: "unavailable"; reason: string };

export type Progress =
  /** The run's total so far. It is sent again when `verify` adds to it. */
  | { kind: "planned"; passes: number }
  | { kind: "started"; pass: string }
  | { kind: "waiting"; pass: string; ms: number; reason: string }
  | { kind: "finished"; pass: string; runUsd: number; failure?: string };

/** `reason` is for the user: what failed, and what to do. */
export type ClosedIssue =
  { kind: "read"; number: number; title: string; body: string } | { kind: "unreadable"; reason: string };

export interface Ports {
  repository: Repository;
  models: Models;
  /** What earlier runs left. `joinRuns` takes in what has come since. */
  history?: () => Promise<History>;
  /** Where guidelines come from instead of the base commit: a tree that lists each of `wanted` that exists. */
  guidelineTree?: (wanted: readonly string[]) => FileTree;
  /** The issues that the description closes. Asked only when a model is to read code, and never for a fork. */
  issues?: () => Promise<ClosedIssue[]>;
  onProgress?: (event: Progress) => void;
  signal?: AbortSignal;
}
