import { encodeOverflow, encodeWithin } from "./codec.js";
import type { Marker, PassSpend, StoredFinding } from "./format.js";
import { bySeverity, type Severity } from "./severity.js";

/** The most that GitHub is known to accept in a review's body, prose and marker together. */
export const MAX_BODY_BYTES = 65_535;

export interface FitOptions {
  maxBytes: number;
  /** An open finding of one of these severities is never dropped, unless its own `blocks` says otherwise. */
  blocking: readonly Severity[];
}

export interface Fitted {
  text: string;
  overflowed: boolean;
  /** How many findings the text leaves out. */
  dropped: number;
}

/** Encodes as much of `marker` as fits, giving up what is least needed first. Never cuts the text. */
export function fitMarker(marker: Marker, { maxBytes, blocking }: FitOptions): Fitted {
  const fitting = (candidate: Marker, room = maxBytes): Fitted | undefined => {
    const text = encodeWithin(candidate, room);
    const dropped = marker.findings.length - candidate.findings.length;
    return text.length <= room ? { text, overflowed: false, dropped } : undefined;
  };
  const holdsGate = (finding: StoredFinding): boolean =>
    finding.state === "open" && (finding.blocks ?? blocking.includes(finding.severity));

  // Harms, the summary and the like decide no verdict, so they may not crowd out the prose that people read.
  const roomy = fitting(marker, maxBytes / 2);
  if (roomy) return roomy;

  const lean = withoutDetail(marker);
  const bare = { ...lean, findings: lean.findings.map(withoutAids) };
  const pruned = (from: Marker): Fitted | undefined => {
    const expendable = from.findings.filter((finding) => !holdsGate(finding)).sort(firstToGo);
    return least(expendable.length, (count) => fitting(without(from, expendable.slice(0, count))));
  };

  const fitted =
    fitting(lean) ?? pruned(bare) ?? (marker.owed.length > 0 ? pruned({ ...bare, owed: "all" }) : undefined);
  if (fitted) return fitted;

  const fingerprints = marker.findings.filter(holdsGate).map(({ fingerprint }) => fingerprint);
  const counted = { subject: marker.subject, spend: lean.spend, blockers: fingerprints.length };
  const named = encodeOverflow({ ...counted, fingerprints });
  const text = named.length <= maxBytes ? named : encodeOverflow(counted);
  return { text, overflowed: true, dropped: marker.findings.length };
}

/** Withdrawn, fixed, dismissed, and then open from the least severe up. The sort is stable, so the oldest goes first. */
function firstToGo(a: StoredFinding, b: StoredFinding): number {
  const order = ["withdrawn", "fixed", "dismissed", "open"];
  const byState = order.indexOf(a.state) - order.indexOf(b.state);
  return byState !== 0 || a.state !== "open" ? byState : bySeverity(b.severity, a.severity);
}

function without(marker: Marker, dropped: readonly StoredFinding[]): Marker {
  if (dropped.length === 0) return marker;
  const gone = new Set(dropped);
  return { ...marker, findings: marker.findings.filter((finding) => !gone.has(finding)), pruned: true };
}

function withoutDetail(marker: Marker): Marker {
  const totals = new Map<string, PassSpend>();
  for (const pass of marker.spend.passes) {
    const total = totals.get(pass.name) ?? { name: pass.name, usd: 0, inputTokens: 0, outputTokens: 0 };
    total.usd += pass.usd;
    total.inputTokens += pass.inputTokens;
    total.outputTokens += pass.outputTokens;
    totals.set(pass.name, total);
  }
  return {
    ...marker,
    unread: undefined,
    summary: undefined,
    spend: { ...marker.spend, passes: [...totals.values()] },
    findings: marker.findings.map(
      ({ harm: _h, secondReading: _r, settledBy: _n, suggestion: _s, ...finding }) => finding,
    ),
  };
}

/** Without these a finding is harder to clear. Most are worked out again from the commit, if that can be read. */
function withoutAids(finding: StoredFinding): StoredFinding {
  const { surroundings: _s, exact: _e, fileHash: _f, leads: _l, raisedAmong: _r, ...bare } = finding;
  return bare;
}

/** The result of `attempt` for the smallest count up to `most` at which it succeeds, found by bisection. */
function least<T>(most: number, attempt: (count: number) => T | undefined): T | undefined {
  const atOnce = attempt(0);
  if (atOnce || most === 0) return atOnce;
  let best = attempt(most);
  let [failing, passing] = [0, most];
  while (best && passing - failing > 1) {
    const middle = (failing + passing) >> 1;
    const result = attempt(middle);
    if (result) [passing, best] = [middle, result];
    else failing = middle;
  }
  return best;
}
