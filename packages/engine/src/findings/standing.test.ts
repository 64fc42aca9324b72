import { expect, it } from "vitest";
import { advance, standingIn, withStanding } from "./standing.js";

const [OPEN, FIXED, WITHDRAWN] = ["open", "fixed", "withdrawn"].map((kind) => ({ kind }));
const resolved = { thread: { kind: "resolved", by: "x" } };
const rule = (due, status, isQuoted) => ({ due, ruling: { status, isQuoted, reason: { kind: status } } });
const undone = { event: "fix-undone" };

it.each([
  ["open", "its lines are now the base's", OPEN, { event: "left-change", ...resolved }, "withdrawn"],
  ["withdrawn", "its lines are the change's again", WITHDRAWN, {}, "open"],
  ["fixed", "its thread is resolved", FIXED, resolved, "fixed"],
  ["fixed", "a pass finds it again", FIXED, { isSeen: true, ...resolved }, "open"],
  ["fixed", "its lines are put back", FIXED, { event: "put-back" }, "open"],
  ["fixed", "a recheck finds it present", FIXED, rule("elsewhere", "present"), "open"],
  ["fixed", "a recheck is unsure", FIXED, rule("elsewhere", "unsure"), "fixed"],
  ["fixed", "a recheck fails", FIXED, rule("elsewhere", "undecided"), "fixed, due elsewhere"],
  ["fixed", "its fix is undone", FIXED, { ...undone, ...rule("elsewhere", "unsure") }, "open"],
  ["fixed", "its fix is undone, with no recheck", FIXED, { ...undone, due: "elsewhere" }, "open, due elsewhere"],
  ["fixed", "its fix is undone for an unquoted one", FIXED, { ...undone, ...rule("elsewhere", "fixed") }, "open"],
  ["fixed", "its fix is undone for a quoted one", FIXED, { ...undone, ...rule("elsewhere", "fixed", true) }, "fixed"],
  ["open", "its thread is resolved", OPEN, resolved, "dismissed"],
  ["open", "it is fixed and resolved", OPEN, { ...resolved, ...rule("lines", "fixed") }, "fixed"],
  ["open", "it is edited in vain and resolved", OPEN, { ...resolved, ...rule("lines", "present") }, "dismissed"],
  ["dismissed", "its thread is reopened", { kind: "dismissed" }, {}, "open"],
  ["dismissed", "its thread cannot be read", { kind: "dismissed" }, { thread: { kind: "unreadable" } }, "open"],
  ["open", "its lines are fixed", OPEN, rule("lines", "fixed"), "fixed"],
  ["open", "its lines are fixed, but a pass finds it", OPEN, { ...rule("lines", "fixed"), isSeen: true }, "open"],
  ["open", "its recheck fails", OPEN, rule("lines", "undecided"), "open, due lines"],
  ["open", "its recheck is unsure", OPEN, rule("lines", "unsure"), "open"],
  ["open", "a fix elsewhere is quoted", OPEN, rule("elsewhere", "fixed", true), "fixed"],
  ["open", "a fix elsewhere is not quoted", OPEN, rule("elsewhere", "fixed"), "open"],
  ["open", "a model calls it fixed with no recheck due", OPEN, rule(undefined, "fixed", true), "open"],
])("a finding that was %s, when %s", (_was, _when, was, facts, next) => {
  const { kind, due } = advance(was, { event: "none", thread: { kind: "open" }, isSeen: false, ...facts }).standing;
  expect(due ? `${kind}, due ${due}` : kind).toBe(next);
});

it.each([
  [{ kind: "open" }, {}],
  [{ kind: "open" }, { awaitsRecheck: true }],
  [{ kind: "open", due: "lines" }, { awaitsRecheck: true }],
  [{ kind: "open", due: "lines" }, {}],
  [{ kind: "open", due: "elsewhere" }, { awaitsRecheck: true }],
  [{ kind: "dismissed", accepted: { blocked: true } }, { awaitsRecheck: true }],
  [{ kind: "dismissed", due: "lines" }, { awaitsRecheck: true }],
  [{ kind: "fixed", by: { line: 3 }, commit: "c", due: "elsewhere" }, {}],
  [{ kind: "withdrawn" }, { awaits: "nearby" }],
])("%j is read back from the marker's flags, on a finding with %j", (standing, finding) => {
  expect(standingIn(withStanding(finding, standing))).toEqual(standing);
});

it.each([
  ["open", true],
  ["dismissed", true],
  ["fixed", false],
])("a finding that is %s keeps where its edited lines may have gone: %s", (kind, keeps) => {
  const destination = { path: "moved.ts", lines: { start: 3, end: 9 }, isDestination: true };
  const finding = { awaitsRecheck: true, leads: [destination, { path: "named.ts" }] };
  expect(withStanding(finding, { kind }).leads).toEqual(keeps ? [destination] : undefined);
});
