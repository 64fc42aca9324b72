type Severity = "blocker" | "warning" | "note";
interface Subject {
  repository: string;
  pull: number;
}
interface StoredFinding {
  fingerprint: string;
  generation: number;
  source: string;
  severity: Severity;
  state: "open" | "fixed" | "dismissed";
  path: string;
  start: number;
  end: number;
  hashes: string[];
  copies?: number;
  missing?: "file" | "top" | "bottom";
  awaitsRecheck?: boolean;
  message: string;
  harm?: string;
}
interface PassSpend {
  name: string;
  usd: number;
  inputTokens: number;
  outputTokens: number;
}
interface Spend {
  totalUsd: number;
  passes: PassSpend[];
  raised?: {
    usd: number;
    by: string;
  };
}
interface Marker {
  subject: Subject;
  head: string;
  baseRef: string;
  base: string;
  mergeBase: string;
  settings: string;
  blocking?: Severity[];
  owed: string[] | "all";
  spend: Spend;
  findings: StoredFinding[];
  pruned?: boolean;
}
interface Overflow {
  subject: Subject;
  spend: Spend;
  blockers: number;
}
interface Tag {
  subject: Subject;
  head: string;
  totalUsd: number;
  finding: StoredFinding;
  blockers?: number;
}
interface PastReview {
  body: string;
  tampered: boolean;
  requestsChanges?: boolean;
}
interface PastThread {
  body: string;
  tampered: boolean;
  dismissedBy?: string;
  url?: string;
}
interface History {
  reviews: readonly PastReview[];
  threads: readonly PastThread[];
  dismissals?: ReadonlyMap<string, string>;
}
type Decoded =
  | {
      kind: "found";
      marker: Marker;
    }
  | {
      kind: "overflow";
      overflow: Overflow;
    }
  | {
      kind: "absent";
    }
  | {
      kind: "malformed";
      detail: string;
    };
declare function encodeMarker(marker: Marker): string;
declare function decodeMarker(body: string): Decoded;
declare function encodeTag(tag: Tag): string;
declare function decodeTag(body: string): Tag | undefined;
declare const MAX_BODY_BYTES = 65535;
interface FitOptions {
  maxBytes: number;
  blocking: readonly Severity[];
}
interface Fitted {
  text: string;
  overflowed: boolean;
  dropped: number;
}
declare function fitMarker(marker: Marker, { maxBytes, blocking }: FitOptions): Fitted;
interface Recalled {
  finding: StoredFinding;
  commit: string;
  pruned?: boolean;
  thread?: {
    url?: string;
  };
  dismissedBy?: string;
}
interface Memory {
  state: "none" | "usable" | "unusable";
  damage?: string;
  marker?: Marker;
  findings: Recalled[];
  spend: Spend;
  overflowedBlockers: number;
}
declare function recall(history: History, subject: Subject): Memory;
declare function bySeverity(a: Severity, b: Severity): number;
declare function moreSevere(a: Severity, b: Severity): Severity;

export {
  bySeverity,
  type Decoded,
  decodeMarker,
  decodeTag,
  encodeMarker,
  encodeTag,
  type FitOptions,
  type Fitted,
  fitMarker,
  type History,
  MAX_BODY_BYTES,
  type Marker,
  type Memory,
  moreSevere,
  type Overflow,
  type PassSpend,
  type PastReview,
  type PastThread,
  type Recalled,
  recall,
  type Severity,
  type Spend,
  type StoredFinding,
  type Subject,
  type Tag,
};
