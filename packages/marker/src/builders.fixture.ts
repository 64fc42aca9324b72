import { createHash } from "node:crypto";
import type { Marker, StoredFinding, Subject } from "./format.js";

export const subject: Subject = { repository: "acme/shop", pull: 7 };

/** Text that does not compress, the same for the same seed. */
export function noise(seed: string | number, length: number): string {
  return createHash("shake256", { outputLength: length }).update(String(seed)).digest("hex").slice(0, length);
}

export function aFinding(id: number, fields: Partial<StoredFinding> = {}): StoredFinding {
  return {
    fingerprint: noise(id, 16),
    generation: 0,
    source: "model",
    severity: "blocker",
    state: "open",
    path: "src/refund.ts",
    start: 88,
    end: 90,
    hashes: [noise(-id, 11)],
    message: "A retry refunds twice",
    ...fields,
  };
}

export function aMarker(fields: Partial<Marker> = {}): Marker {
  return {
    subject,
    head: "a".repeat(40),
    baseRef: "main",
    base: "b".repeat(40),
    mergeBase: "c".repeat(40),
    settings: "0123456789ab",
    owed: [],
    spend: { totalUsd: 0.31, passes: [] },
    findings: [],
    ...fields,
  };
}
