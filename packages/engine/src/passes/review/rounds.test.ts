import { expect, it } from "vitest";
import { leftOut } from "./rounds.js";

const BLOCKER = {
  path: "a.ts",
  start: 4,
  end: 4,
  symbol: "f",
  message: "Shell injection through x",
  severity: "blocker",
};

it.each([
  ["a rewording on its line", { message: "Unquoted input" }, true],
  ["the same in another file", { path: "b.ts" }, true],
  ["the same, played down", { severity: "note" }, true],
  ["most of its words, played down", { message: "Possible shell injection", severity: "warning" }, true],
  ["a note about something else on its line", { message: "The promise is not awaited", severity: "note" }, false],
  ["a warning with its message in another file", { path: "b.ts", severity: "warning" }, false],
])("%s accounts for an earlier round's blocker, or not", (_what, later, accounts) => {
  expect(leftOut([[BLOCKER]], [{ ...BLOCKER, ...later }])).toEqual(accounts ? [] : [BLOCKER]);
});

it.each([
  ["Возможна инъекция команды в runCommand", true],
  ["Результат runCommand не проверяется", false],
])("compares the words of any script, and not only the names among them: %s", (message, accounts) => {
  const earlier = { ...BLOCKER, message: "Инъекция команды через runCommand" };
  expect(leftOut([[earlier]], [{ ...earlier, message, severity: "note" }])).toEqual(accounts ? [] : [earlier]);
});
