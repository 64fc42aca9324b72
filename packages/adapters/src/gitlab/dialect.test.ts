import { expect, it } from "vitest";
import { DIALECT } from "./dialect.js";

it.each([
  [3, "suggestion:-0+2"],
  [101, "suggestion:-0+100"],
  [102, undefined],
])("offers a suggestion for %d lines as %j", (lines, fence) => {
  expect(DIALECT.suggestionFence(lines)).toBe(fence);
});

it.each([true, false])("says to retry the job, and offers a higher cap only if money was short: %s", (lackedMoney) => {
  const advice = DIALECT.toFinish(lackedMoney);
  expect(advice).toMatch(/^fix the cause, and retry the job.*\/demur waive/);
  expect(advice.includes("/demur budget")).toBe(lackedMoney);
  expect(DIALECT.toUnblock).toContain("retry the job");
});
