import { describe, expect, it } from "vitest";
import { buggy, inTurn, PullRequest, reporting, ruling } from "./kit/index.js";

const ON = "[retrieval]\nenabled = true";
const NOTES = { "notes.md": "NOTES_CONTENT\n" };
const FLAW = { start_line: 3, end_line: 3, quote: "spend(amount," };

/** Asks for the notes with the `first` findings, and answers with `last` once they have come. */
function inTwoRounds(first: object[], last: object[]) {
  return (call, answer) => {
    if (call.pass !== "review") return;
    const hasNotes = call.text.includes("NOTES_CONTENT");
    reporting(...(hasNotes ? last : first).map((each) => ({ ...FLAW, ...each })))(call, answer);
    if (!hasNotes) answer.context_requests = ["file:notes.md"];
  };
}

describe("verify", () => {
  it.each([
    ["raises a doubtful warning that it confirms", "warning", true, "confirmed", "blocker", "new blocker"],
    ["raises nothing while it is unsure", "warning", true, "unsure", "blocker", "new warning"],
    ["withdraws a doubtful warning that it refutes", "warning", true, "refuted", null, "withdrawn warning"],
    ["leaves a plain warning alone", "warning", false, "confirmed", "blocker", "new warning"],
    ["never lowers a severity", "blocker", false, "confirmed", "note", "new blocker"],
  ])("%s", async (_rule, reported, mayBlock, status, severity, expected) => {
    const pull = new PullRequest();
    const finding = { ...FLAW, severity: reported, may_block: mayBlock };
    pull.script = inTurn(reporting(finding), ruling("verify", { status, severity }));
    const { findings } = await pull.push({ "a.ts": buggy("alpha") });
    expect(findings.map((each) => `${each.status} ${each.severity}`)).toEqual([expected]);
  });

  it("never raises a carried finding", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha", "warning") });
    const again = { ...FLAW, message: "alpha", severity: "warning", may_block: true };
    pull.script = inTurn(reporting(again), ruling("verify", { severity: "blocker" }));
    const { passes, verdict } = await pull.review({ full: true });
    expect([passes, verdict]).toEqual([["review"], "approve"]);
  });

  it("is given all the code that the finding's pass was, asked for or not", async () => {
    const pull = new PullRequest({ ...NOTES, "bank.ts": "export function spend() {\n  BODY_OF_SPEND();\n}\n" }, ON);
    pull.script = inTwoRounds([{}], [{}]);
    const { calls } = await pull.push({ "a.ts": buggy("alpha"), "b.ts": "OTHER_FILE();\n" });
    const verify = calls.find(({ pass }) => pass === "verify");
    for (const part of ["NOTES_CONTENT", "BODY_OF_SPEND", "OTHER_FILE"]) expect(verify?.text).toContain(part);
  });
});

describe("a finding of an earlier round", () => {
  const elsewhere = { start_line: 2, end_line: 2, quote: "log(" };

  it.each([
    ["is withdrawn when the last leaves it out", [{}], [], ["gap withdrawn"]],
    ["is not listed twice when it is reworded", [{}], [{ message: "hole" }], ["hole new"]],
    ["is not listed twice when it is moved", [{}], [elsewhere], ["gap new"]],
    ["does not hide behind another on its lines", [{}, { message: "hole" }], [{}], ["gap new", "hole withdrawn"]],
    ["does not hide behind another nearby", [{}], [{ ...elsewhere, message: "hole" }], ["hole new", "gap withdrawn"]],
  ])("%s", async (_rule, first, last, expected) => {
    const pull = new PullRequest(NOTES, ON);
    pull.script = inTwoRounds(first, last);
    const { findings } = await pull.push({ "a.ts": buggy("alpha") });
    expect(findings.map(({ message, status }) => `${message} ${status}`)).toEqual(expected);
  });

  it("neither raises nor withdraws a known finding", async () => {
    const pull = new PullRequest(NOTES, ON);
    await pull.push({ "a.ts": buggy("alpha", "warning") });
    pull.script = inTwoRounds([{ message: "alpha" }], []);
    const { findings } = await pull.review({ full: true });
    expect(findings).toMatchObject([{ status: "carried", severity: "warning" }]);
  });
});
