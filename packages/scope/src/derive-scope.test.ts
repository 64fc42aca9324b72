import { expect, it } from "vitest";
import { deriveScope } from "./derive-scope.js";

const same = { baseRef: "main", settings: "s" };
const aPrior = (fields) => ({
  kind: "found",
  head: "old",
  ancestry: "ancestor",
  mergeBaseAncestry: "ancestor",
  ...same,
  ...fields,
});

it.each([
  ["the old head is an ancestor", aPrior(), {}],
  ["the base is a bare commit", aPrior(), { baseRef: "" }],
  ["a readable history was rewritten, and reuse is on", aPrior({ ancestry: "diverged" }), { reuseAfterRewrite: true }],
])("reviews the delta when %s", (_when, prior, current) => {
  expect(deriveScope(prior, { ...same, ...current })).toEqual({
    kind: "delta",
    reason: "since-last-review",
    since: "old",
  });
});

it.each([
  ["first-review", { kind: "none" }, {}],
  ["history-rewritten", aPrior({ ancestry: "diverged" }), {}],
  ["history-rewritten", aPrior({ ancestry: "unknown" }), { reuseAfterRewrite: true }],
  ["state-unusable", { kind: "unusable" }, {}],
  ["base-changed", aPrior({ ancestry: "diverged" }), { baseRef: "release" }],
  ["base-changed", aPrior({ mergeBaseAncestry: "diverged" }), {}],
  ["base-changed", aPrior({ mergeBaseAncestry: "unknown" }), {}],
  ["settings-changed", aPrior(), { baseRef: "release", settings: "other" }],
  ["requested", { kind: "unusable" }, { full: true }],
])("reviews everything, as %s (%#)", (reason, prior, current) => {
  expect(deriveScope(prior, { ...same, ...current })).toEqual({ kind: "full", reason });
});
