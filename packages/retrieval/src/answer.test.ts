import { expect, it } from "vitest";
import { fitAnswers } from "./index.js";

const anAnswer = (...texts) => ({
  request: `file:${texts[0]}`,
  status: "attached",
  excerpts: texts.map((text) => ({ path: "a", line: 1, start: 1, end: 1, text })),
  more: 0,
});
const kept = ({ answers }) =>
  answers.map(({ status, excerpts, more }) => [status, excerpts.map(({ text }) => text), more]);

it("leaves out whole what does not fit, and goes on to smaller answers", () => {
  const fitted = fitAnswers([anAnswer("aaa"), anAnswer("bbbb"), anAnswer("cc")], 5);
  expect(kept(fitted)).toEqual([
    ["attached", ["aaa"], 0],
    ["unavailable", [], 1],
    ["attached", ["cc"], 0],
  ]);
  expect(fitted.bytes).toBe(5);
});

it("drops one name's lesser candidates before another name's best", () => {
  expect(kept(fitAnswers([anAnswer("aa", "bb", "c"), anAnswer("dd")], 5))).toEqual([
    ["attached", ["aa", "c"], 1],
    ["attached", ["dd"], 0],
  ]);
});

it("does not let a lesser candidate stand in for the best", () => {
  expect(kept(fitAnswers([anAnswer("aaaa", "b")], 3))).toEqual([["unavailable", [], 2]]);
});

it("counts UTF-8 bytes, and leaves unanswered names as they are", () => {
  const refused = { request: "file:.git/config", status: "refused", excerpts: [], more: 0 };
  expect(fitAnswers([anAnswer("éé"), refused], 3)).toMatchObject({
    answers: [{ status: "unavailable" }, refused],
    bytes: 0,
  });
});
