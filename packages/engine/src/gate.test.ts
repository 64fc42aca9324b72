import { describe, expect, it } from "vitest";
import {
  objectionToDismissal,
  passesClosed,
  passesGate,
  precedenceOf,
  pusherOf,
  rulingOn,
  settingsUnder,
  skipOf,
  standingOf,
  verdictOf,
  verdictOfMarker,
  waiverHolds,
} from "./gate.js";
import { parseSettings } from "./settings/parse.js";

const settingsOf = (toml = "") => parseSettings(toml).settings;
const LENIENT = '[gate]\nincomplete = "pass"';
const keyless = { kind: "keyless" };

describe("the verdict", () => {
  it.each([
    ["new", true, false, "request_changes"],
    ["carried", true, true, "request_changes"],
    ["carried", false, false, "approve"],
    ["new", false, true, "incomplete"],
    ["fixed", true, false, "approve"],
    ["dismissed", true, true, "incomplete"],
    ["withdrawn", true, false, "approve"],
  ])("over a %s finding (blocking: %s, code owed: %s) is %s", (status, blocking, owes, verdict) => {
    const advice = { status: "new", blocking: false };
    expect(verdictOf([advice, { status, blocking }], owes)).toBe(verdict);
  });

  it.each([
    ["open", "blocker", [], "request_changes"],
    ["open", "warning", [], "approve"],
    ["dismissed", "blocker", [], "approve"],
    ["fixed", "blocker", ["a.ts"], "incomplete"],
    ["fixed", "blocker", "all", "incomplete"],
  ])("of a marker with a %s %s that owes %j is %s", (state, severity, owed, verdict) => {
    expect(verdictOfMarker({ findings: [{ state, severity }], owed }, ["blocker"])).toBe(verdict);
  });

  it.each([
    ["approve", "", true],
    ["incomplete", "", false],
    ["incomplete", LENIENT, true],
    ["request_changes", LENIENT, false],
  ])("%s, with the settings %j, passes: %s", (verdict, toml, passes) => {
    expect(passesGate(verdict, settingsOf(toml))).toBe(passes);
  });
});

describe("a pull request's run", () => {
  it.each([
    ["incomplete", "", false],
    ["incomplete", '[gate]\nkeyless = "pass"', true],
    ["incomplete", `${LENIENT}\nkeyless = "fail"`, false],
    ["approve", '[gate]\nkeyless = "fail"', true],
    ["request_changes", "", false],
  ])("that is denied its key and ends %s, with the settings %j, passes: %s", (verdict, toml, passed) => {
    expect(rulingOn(verdict, settingsOf(toml), { exemption: keyless })).toMatchObject({ verdict, passed });
  });

  it("is reviewed without gate.incomplete only when an exemption decides it", () => {
    const settings = settingsOf(LENIENT);
    expect(settingsUnder(undefined, settings)).toBe(settings);
    expect(settingsUnder(keyless, settings)).toEqual(settingsOf());
  });

  it.each([
    ["superseded", "approve", "", "incomplete", false],
    ["superseded", "approve", LENIENT, "incomplete", true],
    ["superseded", "request_changes", LENIENT, "incomplete", false],
    ["overtaken", "approve", LENIENT, "incomplete", false],
    ["overtaken", "request_changes", "", "request_changes", false],
    ["failed", "approve", LENIENT, "approve", false],
  ])("that is %s after %s, with the settings %j, reports %s and passes: %s", (mishap, own, toml, verdict, passed) => {
    expect(rulingOn(own, settingsOf(toml), { mishap })).toMatchObject({ verdict, passed });
  });
});

describe("the job and the status", () => {
  const [draft, label] = [{ kind: "draft" }, { kind: "label", label: "wip" }];
  const [blocked, unread] = ["blocked", "unread"].map((standing) => ({ number: 8, standing }));

  it.each([
    ["approve", {}, "approve", true, "success"],
    ["incomplete", {}, "incomplete", false, "failure"],
    ["request_changes", { setsStatus: true }, "request_changes", false, "failure"],
    ["approve", { mishap: "failed", setsStatus: true }, "approve", false, "error"],
    ["approve", { mishap: "overtaken" }, "incomplete", false, "error"],
    ["incomplete", { exemption: label }, "incomplete", true, "success"],
    ["request_changes", { exemption: label }, "request_changes", false, "failure"],
    ["incomplete", { exemption: draft }, "incomplete", false, "pending"],
    ["incomplete", { exemption: draft, setsStatus: true }, "incomplete", true, "pending"],
    ["request_changes", { exemption: draft, setsStatus: true }, "request_changes", false, "failure"],
    ["approve", { exemption: draft }, "approve", true, "success"],
    ["approve", { onOtherCommit: true, setsStatus: true }, "incomplete", false, "success"],
    ["incomplete", { onOtherCommit: true, exemption: { kind: "author" } }, "incomplete", false, "pending"],
    ["incomplete", { onOtherCommit: true, exemption: keyless }, "incomplete", false, "pending"],
    ["incomplete", { onOtherCommit: true, exemption: label }, "incomplete", false, "success"],
    ["request_changes", { onOtherCommit: true }, "request_changes", false, "failure"],
    ["approve", { sibling: blocked }, "approve", false, "failure"],
    ["approve", { sibling: unread }, "approve", false, "pending"],
    ["approve", { sibling: blocked, setsStatus: true }, "approve", true, "failure"],
    ["request_changes", { sibling: unread }, "request_changes", false, "failure"],
    ["approve", { refresh: true }, "approve", true, "success"],
    ["request_changes", { refresh: true }, "request_changes", true, "failure"],
    ["incomplete", { refresh: true }, "incomplete", true, undefined],
    ["approve", { refresh: true, sibling: blocked }, "approve", true, "failure"],
    ["approve", { refresh: true, mishap: "failed" }, "approve", false, "error"],
    ["incomplete", { exemption: keyless }, "incomplete", false, "pending"],
    ["incomplete", { exemption: keyless, setsStatus: true }, "incomplete", true, "pending"],
    ["request_changes", { exemption: keyless, setsStatus: true }, "request_changes", false, "failure"],
  ])("after %s, given %j, are: %s, passed %s, %s", (own, circumstances, verdict, passed, status) => {
    expect(rulingOn(own, settingsOf(), circumstances)).toEqual({ verdict, passed, status });
  });

  it.each(["", LENIENT])("get no status from a refresh over unread code, with the settings %j", (toml) => {
    expect(rulingOn("incomplete", settingsOf(toml), { refresh: true }).status).toBeUndefined();
  });

  const [older, newer] = [true, false].map((isOlder) => (state) => ({ state, isOlder }));
  it.each([
    ["success", [], "set"],
    ["success", [newer("failure"), newer("pending")], "leave"],
    ["success", [older("error"), newer("pending")], "leave"],
    ["success", [newer("success"), newer("pending")], "set"],
    ["success", [older("error")], "set"],
    ["success", [older("error"), older("failure")], "if-current"],
    ["failure", [], "set"],
    ["failure", [newer("pending"), older("success")], "set"],
    ["failure", [newer("success")], "if-current"],
    ["error", [newer("failure")], "set"],
  ])("%s after other runs' %j: %s", (state, interposed, precedence) => {
    expect(precedenceOf(state, interposed)).toBe(precedence);
  });
});

describe("[skip]", () => {
  const settings = settingsOf('[skip]\ndrafts = true\nlabels = ["No-Review"]\nauthors = ["Renovate[bot]"]');
  const author = "renovate[bot]";

  it.each([
    [{ draft: true, labels: ["no-review"] }, "ada", { kind: "draft" }],
    [{ labels: ["bug", "no-review"] }, "ada", { kind: "label", label: "no-review" }],
    [{ author }, author, { kind: "author", author }],
    [{ author }, "ada", undefined],
    [{ author }, undefined, undefined],
    [{ author: "ada", labels: ["bug"], draft: false }, "ada", undefined],
    [{}, author, undefined],
  ])("covers %j in a run by %s as %j", (pull, actor, exemption) => {
    expect(skipOf({ draft: false, labels: [], ...pull }, actor, settings)).toEqual(exemption);
  });

  it.each([
    ["a first push", author, undefined, author],
    ["an event that is no push", undefined, undefined, undefined],
    ["a later event on the author's head", undefined, { head: "b", pushedBy: author }, author],
    ["the author's run on a person's head", author, { head: "b", pushedBy: "ada" }, "ada"],
    ["an event on a head that is not on record", undefined, { head: "a", pushedBy: author }, undefined],
    ["a person's push on top of the author's", "ada", { head: "a", pushedBy: author }, "ada"],
    ["the author's push on top of a person's unread one", author, { head: "a", pushedBy: "ada" }, "ada"],
    ["the author's push on top of one that was read", author, { head: "a", pushedBy: "ada", owed: [] }, author],
  ])("finds who pushed the unread code after %s", (_when, latest, marker, pusher) => {
    expect(pusherOf({ head: "b", author }, latest, marker && { owed: ["a.ts"], ...marker })).toBe(pusher);
  });

  it("covers no draft by default", () => {
    expect(skipOf({ draft: true, labels: [] }, "ada", settingsOf())).toBeUndefined();
  });
});

describe("another pull request", () => {
  const marker = { head: "b", baseRef: "main", owed: [] };
  const holding = (fields, more?) => ({
    findings: [{ finding: { state: "open", severity: "blocker", ...fields }, ...more }],
  });

  it.each([
    [{}, "clear"],
    [{ state: "none", marker: undefined }, "unread"],
    [{ state: "unusable" }, "unread"],
    [{ marker: { ...marker, head: "a" } }, "unread"],
    [{ marker: { ...marker, baseRef: "stacked" } }, "unread"],
    [{ marker: { ...marker, owed: ["a.ts"] } }, "unread"],
    [{ state: "unusable", overflowedBlockers: 300 }, "blocked"],
    [holding({}), "blocked"],
    [holding({ state: "dismissed" }), "blocked"],
    [holding({ severity: "warning", blocks: true }), "blocked"],
    [{ ...holding({ severity: "note" }), marker: { ...marker, blocking: ["note"] } }, "blocked"],
    [holding({ severity: "warning" }), "clear"],
    [holding({ state: "fixed" }), "clear"],
    [holding({}, { dismissedBy: "grace" }), "clear"],
    [holding({}, { pruned: true }), "clear"],
  ])("that records %j is %s", (recorded, standing) => {
    const memory = { state: "usable", marker, findings: [], ...recorded };
    expect(standingOf(memory, { head: "b", baseRef: "main" }, settingsOf())).toBe(standing);
  });
});

it.each([
  [{ merged: true }, true],
  [{ merged: false, setsStatus: true }, true],
  [{ merged: false }, false],
])("the job of a closed pull request, given %j, passes: %s", (circumstances, passes) => {
  expect(passesClosed(circumstances)).toBe(passes);
});

it.each([
  [{ waivedAt: 5, recordedAt: 5 }, true],
  [{ waivedAt: 5, recordedAt: 6 }, false],
  [{ waivedAt: 5 }, false],
  [{ recordedAt: 6 }, true],
])("a waiver at %j holds: %s", (times, holds) => {
  expect(waiverHolds(times)).toBe(holds);
});

describe("dismissal", () => {
  const person = (login) => ({ login, isBot: false });
  const objection = (rule, resolver, author) =>
    objectionToDismissal(resolver, { rule, author, isWriter: async (login) => login === "grace" });

  it.each([
    ["anyone", "ada", "ada"],
    ["not-author", "linus", "ada"],
    ["not-author", "linus", undefined],
    ["writers", "grace", "grace"],
  ])("by %s is open to %s on a pull request by %s", async (rule, login, author) => {
    expect(await objection(rule, person(login), author)).toBeUndefined();
  });

  it.each([
    ["anyone", undefined, "not by a person"],
    ["anyone", { login: "tidy", isBot: true }, "not by a person"],
    ["not-author", person("ADA"), "ADA is the author"],
    ["writers", person("linus"), "linus has no write access"],
  ])("by %s is closed to %j", async (rule, resolver, why) => {
    expect(await objection(rule, resolver, "Ada")).toContain(why);
  });
});
