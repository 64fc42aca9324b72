import { expect, it } from "vitest";
import { HELP, parseCommand } from "./command.js";

it.each([
  ["/demur", { notices: [{ text: "grace asked for this review.", routine: true }] }],
  [
    "  /demur   full \r\nThe base was rebuilt.",
    { full: true, notices: [{ text: "grace asked for a full review.", routine: true }] },
  ],
  ["/demur recheck", { recheck: { by: "grace", paths: [] } }],
  [
    '/demur Recheck src/Auth.ts, `db/0042 add.sql` "a b.ts"\nThe guard is there.',
    { recheck: { by: "grace", paths: ["src/Auth.ts", "db/0042 add.sql", "a b.ts"] } },
  ],
  ["/Demur Waive", { waivedBy: "grace" }],
  ["/demur budget 12.50", { raise: { usd: 12.5, by: "grace" } }],
  ["/demur budget $20", { raise: { usd: 20, by: "grace" } }],
])("reads %j", (comment, command) => {
  expect(parseCommand(comment, "grace")).toEqual({ kind: "run", command });
});

it.each([
  ["", "none"],
  ["/demurrage", "none"],
  ["> /demur waive", "none"],
  ["You could try\n/demur waive", "none"],
  [HELP, "none"],
  ["/demur help", "help"],
  ["/demur waive nothing", "unknown"],
  ["/demur rechecks", "unknown"],
  ["/demur budget", "unknown"],
  ["/demur budget 0", "unknown"],
  ["/demur budget -5", "unknown"],
  ["/demur budget 1e9", "unknown"],
])("runs nothing for %j", (comment, kind) => {
  expect(parseCommand(comment, "grace")).toEqual({ kind });
});
