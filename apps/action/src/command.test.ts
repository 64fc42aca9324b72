import { expect, it } from "vitest";
import { parseCommand } from "./command.js";

it.each([
  ["/demur", { notices: ["grace asked for this review."] }],
  ["  /demur   full \r\nThe base was rebuilt.", { full: true, notices: ["grace asked for a full review."] }],
  ["/demur waive", { waivedBy: "grace" }],
  ["/demur budget 12.50", { raise: { usd: 12.5, by: "grace" } }],
  ["/demur budget $20", { raise: { usd: 20, by: "grace" } }],
])("reads %j", (comment, command) => {
  expect(parseCommand(comment, "grace")).toEqual(command);
});

it.each([
  "",
  "/demurrage",
  "/demur waive nothing",
  "/demur budget",
  "/demur budget 0",
  "/demur budget -5",
  "/demur budget 1e9",
  "> /demur waive",
  "You could try\n/demur waive",
])("takes %j for no command", (comment) => {
  expect(parseCommand(comment, "grace")).toBeUndefined();
});
