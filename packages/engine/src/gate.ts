import type { Marker, Memory, Recalled, Severity, StoredFinding } from "@demur/marker";
import { type Excuse, type Finding, isOpen, type Review, type Verdict } from "./result.js";
import type { Settings } from "./settings/schema.js";

export function verdictOf(findings: readonly Pick<Finding, "status" | "blocking">[], owesReview: boolean): Verdict {
  if (findings.some((finding) => isOpen(finding) && finding.blocking)) return "request_changes";
  return owesReview ? "incomplete" : "approve";
}

/** The verdict that `marker` stands for, where `severities` block unless it says which did. */
export function verdictOfMarker(marker: Marker, severities: readonly Severity[]): Verdict {
  const { findings, owed, blocking = severities } = marker;
  const open = findings.filter(({ state }) => state === "open");
  return verdictOf(
    open.map(({ severity, blocks }) => ({ status: "carried", blocking: blocks ?? blocking.includes(severity) })),
    owed.length > 0,
  );
}

/** Whether a check that ends in `verdict` passes. */
export function passesGate(verdict: Verdict, settings: Settings): boolean {
  return verdict === "approve" || (verdict === "incomplete" && settings.gate.incomplete === "pass");
}

/** Why, by design, no model reads a change. "keyless": the run is a fork's or Dependabot's, which get no secrets. */
export type Exemption =
  { kind: "keyless" } | { kind: "draft" } | { kind: "label"; label: string } | { kind: "author"; author: string };

/** What came between a verdict and its publication. */
export type Mishap = "superseded" | "overtaken" | "failed";

export type CommitState = "pending" | "success" | "failure" | "error";

/** Another open pull request with the same head, which a success on that commit would wave through. */
export interface Sibling {
  number: number;
  standing: "blocked" | "unread";
}

interface Circumstances {
  exemption?: Exemption;
  mishap?: Mishap;
  sibling?: Sibling;
  /** The job is attached to a commit other than the one that was judged. */
  onOtherCommit?: boolean;
  /** The job sets a commit status, which is then the gate. */
  setsStatus?: boolean;
  /** The run only brought the verdict up to date. */
  refresh?: boolean;
}

/** Which of the `[skip]` settings covers a pull request whose unread code `pusher` pushed. */
export function skipOf(
  pull: { draft: boolean; labels: readonly string[]; author?: string },
  pusher: string | undefined,
  settings: Settings,
): Exemption | undefined {
  const { drafts, labels, authors } = settings.skip;
  if (drafts && pull.draft) return { kind: "draft" };
  const label = pull.labels.find((each) => labels.some((listed) => sameName(listed, each)));
  if (label !== undefined) return { kind: "label", label };
  // Anyone who can push to a bot's branch could otherwise ride on its exemption.
  const { author } = pull;
  const isListed = author !== undefined && sameName(author, pusher) && authors.some((each) => sameName(each, author));
  return isListed ? { kind: "author", author } : undefined;
}

/**
 * Who pushed the code that is unread at `head`, given the `latest` pusher of that head, if known. What is on record goes
 * first, as anyone may start a later run. An author's push on top of someone else's unread one does not make it theirs.
 */
export function pusherOf(
  { head, author }: { head: string; author?: string },
  latest: string | undefined,
  marker: Pick<Marker, "head" | "owed" | "pushedBy"> | undefined,
): string | undefined {
  if (!marker?.pushedBy) return latest;
  const isOnTop = marker.owed.length > 0 && latest !== undefined && sameName(latest, author);
  return marker.head === head || isOnTop ? marker.pushedBy : latest;
}

/** The settings to review with. An exemption decides its run, whose review must not credit `gate.incomplete`. */
export function settingsUnder(exemption: Exemption | undefined, settings: Settings): Settings {
  return exemption ? { ...settings, gate: { ...settings.gate, incomplete: "fail" } } : settings;
}

export function excuseOf({ kind }: Exemption, settings: Settings): Excuse {
  return kind === "draft" || (kind === "keyless" && settings.gate.keyless !== "pass") ? kind : "skipped";
}

/** What a pull request's run reports, whether its job passes, and the judged commit's status, if that is to change. */
export function rulingOn(
  concluded: Verdict,
  settings: Settings,
  circumstances: Circumstances,
): { verdict: Verdict; passed: boolean; status?: CommitState } {
  const { mishap, sibling, onOtherCommit, setsStatus, refresh } = circumstances;
  const isInDoubt = mishap === "overtaken" || onOtherCommit;
  const verdict = mishap === "superseded" || (isInDoubt && concluded === "approve") ? "incomplete" : concluded;
  const own = statusOf(concluded, settings, circumstances);
  const shared = sibling?.standing === "blocked" ? "failure" : "pending";
  const status = own === "success" && sibling ? shared : own;
  // Where a status holds the merge, the job need not fail as well for what is no fault of this pull request's.
  const passed =
    !onOtherCommit && (status === "success" || (Boolean(setsStatus) && ["success", "pending"].includes(own)));
  if (!refresh) return { verdict, passed, status };
  // A refresh's job is no gate. It knows nothing new of unread code: it sets no success over that, and takes none back.
  return { verdict, passed: own !== "error", status: verdict === "incomplete" ? undefined : status };
}

const KEYLESS_STATUS = { hold: "pending", pass: "success", fail: "failure" } as const;

function statusOf(
  verdict: Verdict,
  settings: Settings,
  { exemption, mishap, onOtherCommit }: Circumstances,
): CommitState {
  if (mishap === "overtaken" || mishap === "failed") return "error";
  // Whatever lets `incomplete` pass must not turn a blocker into a green check, even on a commit that was left behind.
  if (verdict === "request_changes") return "failure";
  if (verdict === "approve" && !mishap) return "success";
  if (exemption?.kind === "draft") return "pending";
  // These two can rest on who started the run, and someone else may have pushed the head that it found.
  if (onOtherCommit && (exemption?.kind === "author" || exemption?.kind === "keyless")) return "pending";
  if (exemption?.kind === "keyless") return KEYLESS_STATUS[settings.gate.keyless];
  return exemption || passesGate("incomplete", settings) ? "success" : "failure";
}

/** Whether a finding on record is open now. Its thread decides, as that may have been resolved or reopened since. */
export function stillCounts({ finding, dismissedBy, pruned }: Recalled): boolean {
  return ["open", "dismissed"].includes(finding.state) && !dismissedBy && !pruned;
}

/** Whether the job of a closed pull request passes. Its commit was not judged, and may be the head of another. */
export function passesClosed({ merged, setsStatus = false }: { merged: boolean; setsStatus?: boolean }): boolean {
  return merged || setsStatus;
}

/** Whether a finding blocks while it is open, by the severities that blocked when `marker` was written. */
export function blocksOnRecord(finding: StoredFinding, marker: Marker | undefined, settings: Settings): boolean {
  return finding.blocks ?? (marker?.blocking ?? settings.block_on.severities).includes(finding.severity);
}

/** Whether a run lifts the block that `marker` records, and goes by other rules on what blocks or who may dismiss. */
export function liftsByOtherRules(
  { verdict, previousVerdict, findings }: Pick<Review, "verdict" | "previousVerdict" | "findings">,
  marker: Marker,
  settings: Settings,
): boolean {
  if (previousVerdict !== "request_changes" || verdict === "request_changes") return false;
  const { dismissalBy = settings.dismissal.by } = marker;
  const open = new Set(findings.filter(isOpen).map(({ fingerprint }) => fingerprint));
  return (
    dismissalBy !== settings.dismissal.by ||
    marker.findings.some((finding) => open.has(finding.fingerprint) && blocksOnRecord(finding, marker, settings))
  );
}

/** Where a pull request stands by what is recorded on it, and by its threads as they are now. */
export function standingOf(
  { state, marker, findings, overflowedBlockers }: Pick<Memory, "state" | "marker" | "findings" | "overflowedBlockers">,
  now: { head: string; baseRef?: string },
  settings: Settings,
): Sibling["standing"] | "clear" {
  const blocks = ({ finding }: Recalled): boolean => blocksOnRecord(finding, marker, settings);
  if (overflowedBlockers > 0 || findings.filter(stillCounts).some(blocks)) return "blocked";
  if (state !== "usable" || marker?.head !== now.head || marker.owed.length > 0) return "unread";
  return now.baseRef === undefined || marker.baseRef === now.baseRef ? "clear" : "unread";
}

/** A waiver covers what was on record when it was given. Times are the host's, in milliseconds. */
export function waiverHolds({ waivedAt, recordedAt }: { waivedAt?: number; recordedAt?: number }): boolean {
  return waivedAt === undefined || (recordedAt !== undefined && recordedAt <= waivedAt);
}

/** A status that another run set while ours was under way. */
interface Interposed {
  state: CommitState;
  /** That run is known to have begun before ours. */
  isOlder: boolean;
}

/**
 * Whether a run may set `state` after other runs set `interposed`, newest first. With "if-current" the runs disagree, and
 * either may have read the pull request last, so it has to be read again.
 */
export function precedenceOf(state: CommitState, interposed: readonly Interposed[]): "set" | "leave" | "if-current" {
  const [latest] = interposed;
  if (state === "failure") return latest?.state === "success" ? "if-current" : "set";
  if (state !== "success") return "set";
  const newer = interposed.find(({ isOlder }) => !isOlder);
  if (newer && newer.state !== "success") return "leave";
  return interposed.some((each) => each.state === "failure") ? "if-current" : "set";
}

/** Why resolving a thread dismisses nothing, if it does not. It follows "its thread was resolved, but". */
export async function objectionToDismissal(
  resolver: { login: string; isBot: boolean } | undefined,
  pull: { rule: Settings["dismissal"]["by"]; author?: string; isWriter(login: string): Promise<boolean> },
): Promise<string | undefined> {
  if (!resolver || resolver.isBot) return "not by a person";
  const { login } = resolver;
  if (pull.rule === "not-author" && sameName(login, pull.author)) {
    return `${login} is the author, and dismissal.by is "not-author"`;
  }
  if (pull.rule !== "writers" || (await pull.isWriter(login))) return undefined;
  return `${login} has no write access that demur can see, and dismissal.by is "writers"`;
}

export function sameName(a: string, b: string | undefined): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}
