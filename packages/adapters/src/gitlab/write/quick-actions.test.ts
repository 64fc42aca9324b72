import { takeQuickActions } from "@demur/testkit/gitlab";
import fc from "fast-check";
import { expect, it } from "vitest";
import { withoutQuickActions } from "./quick-actions.js";

it.each([
  ["/approve", "\\/approve"],
  ["Fine\n/MERGE now\n\n/close", "Fine\n\\/MERGE now\n\n\\/close"],
  ["Fine\n\r/merge", "Fine\n\\/merge"],
  ["```\n/merge", "```\n\\/merge"],
  ["<details>\n```\n\n/merge\n```", "<details>\n```\n\n\\/merge\n```"],
  ["```\n```\n/merge\n```", "```\n```\n\\/merge\n```"],
  ["````md\n```\n/merge\n````", " ````md\n ```\n /merge\n ````"],
])("disarms %j", (text, expected) => {
  expect(withoutQuickActions(text)).toBe(expected);
});

it("leaves code as it is, since a suggestion is committed as it stands", () => {
  const text = "See a/b\n\n```suggestion:-1+0\n// a comment\n\n/usr/bin/env\n```\n\nDone";
  expect(withoutQuickActions(text)).toBe(text);
});

it("leaves no command in any mix of lines, once each block is closed as the reports close them", () => {
  const line = fc.constantFrom("/merge", "\r/close", "", "text", "`code`", "<details>", "~~~", ">>>");
  const block = fc.array(fc.oneof(line, fc.constant("```"))).map((lines) => {
    const fence = lines.includes("```") ? "````" : "```";
    return ["", fence, ...lines, fence, ""].join("\n");
  });
  const property = fc.property(fc.array(fc.oneof(line, block)), (parts) => {
    expect(takeQuickActions(withoutQuickActions(["Start", ...parts].join("\n"))).actions).toEqual([]);
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});
