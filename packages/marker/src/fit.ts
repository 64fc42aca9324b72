import { encodeMarker, encodeOverflow } from "./codec.js";
import type { Marker, PassSpend, Severity, StoredFinding } from "./marker.js";
import { bySeverity } from "./severity.js";

/** The most that GitHub is known to accept in a review's body, prose and marker together. */
export const MAX_BODY_BYTES = 65_535;

export interface FitOptions {
  maxBytes: number;
  /** An open finding of one of these severities is never dropped. */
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
    const text = encodeMarker(candidate);
    const dropped = marker.findings.length - candidate.findings.length;
    return text.length <= room ? { text, overflowed: false, dropped } : undefined;
  };
  const holdsGate = (finding: StoredFinding): boolean =>
    finding.state === "open" && blocking.includes(finding.severity);

  // Harms and itemized spend decide nothing, so they may not crowd out the prose that people read.
  const roomy = fitting(marker, maxBytes / 2);
  if (roomy) return roomy;

  const lean = withoutDetail(marker);
  const expendable = lean.findings.filter((finding) => !holdsGate(finding)).sort(firstToGo);
  const pruned = (from: Marker): Fitted | undefined =>
    least(expendable.length, (count) => fitting(without(from, expendable.slice(0, count))));

  const fitted = pruned(lean) ?? (marker.owed.length > 0 ? pruned({ ...lean, owed: "all" }) : undefined);
  if (fitted) return fitted;

  const blockers = marker.findings.filter(holdsGate).length;
  const text = encodeOverflow({ subject: marker.subject, spend: lean.spend, blockers });
  return { text, overflowed: true, dropped: marker.findings.length };
}

/** Fixed, then dismissed, then open from the least severe up. The sort is stable, so the oldest goes first. */
function firstToGo(a: StoredFinding, b: StoredFinding): number {
  const order = ["fixed", "dismissed", "open"];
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
    spend: { ...marker.spend, passes: [...totals.values()] },
    findings: marker.findings.map(({ harm: _harm, ...finding }) => finding),
  };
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
