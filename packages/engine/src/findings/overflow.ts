import { fingerprint } from "@demur/fingerprint";
import type { Severity } from "@demur/marker";
import type { Run } from "../run.js";
import { count } from "../wording.js";
import type { Reconciled } from "./reconcile.js";
import { OVERFLOW_SOURCE } from "./sighting.js";

/**
 * The blockers that were only counted, and that neither a tag nor the full review brought back, become one finding. It
 * has no lines to fix, so it holds the gate until a person dismisses it, like any other blocker.
 */
export function unaccountedFor(reconciled: readonly Reconciled[], run: Run, overflowed: number): Reconciled[] {
  const blocking: readonly Severity[] = run.request.settings.block_on.severities;
  const [severity] = blocking;
  const accounted = reconciled.filter(
    ({ stored, status, was }) => blocking.includes(stored.severity) && (was === "open" || status === "new"),
  );
  const lost = overflowed - accounted.length;
  if (lost <= 0 || !severity) return [];

  const path = [...run.changed.keys()][0] ?? run.whole.patches[0]?.path ?? "";
  const message = `${count(lost, "blocking finding")} of an earlier review could not be recovered`;
  const harm = "The record was damaged or too large to store. Check that review or its job summary, then dismiss this.";
  return [
    {
      stored: {
        fingerprint: fingerprint({ path, symbol: run.request.head, message }),
        generation: 0,
        source: OVERFLOW_SOURCE,
        severity,
        state: "open",
        path,
        start: 1,
        end: 1,
        hashes: [],
        message,
        harm,
      },
      status: "new",
      reason: "they had neither a usable marker nor a thread",
      sightings: [],
    },
  ];
}
