import { describe, expect, it } from "vitest";
import { allowanceFor, doubledCap, replyTokensIn } from "./token-allowance.js";

const UNKNOWN = Number.POSITIVE_INFINITY;

describe("allowanceFor", () => {
  it("gives each part its most where no window is known", () => {
    expect(allowanceFor(UNKNOWN, 25_000)).toMatchObject({
      prompt: UNKNOWN,
      cluster: 50_000,
      guidelines: 16_000,
      description: 4_000,
      known: 16_000,
    });
  });

  it.each([
    [50_000, 25_000],
    [49_999, 12_499],
  ])("leaves a window of %i a reply of %i", (window, replyTokens) => {
    expect(replyTokensIn(window, 25_000)).toBe(replyTokens);
    expect(allowanceFor(window, 25_000).prompt).toBe((window - replyTokens) * 3);
  });

  it("shares a small window out, mostly to the code, and leaves room for the instructions", () => {
    const { prompt, cluster, guidelines, description, known } = allowanceFor(8_192, 25_000);
    expect([guidelines, description, known].map((part) => Math.round((65 * part) / cluster))).toEqual([15, 7, 10]);
    expect(prompt - cluster - guidelines - description - known).toBeGreaterThan(5_000);
  });
});

it.each([
  [UNKNOWN, 2_000],
  [5_000, 2_000],
  [2_500, 1_500],
  [1_500, 1_000],
])("doubles a cap of 1,000 beside a prompt of 1,000, in a window of %s, to %i", (window, cap) => {
  const messages = [{ role: "user", text: " word".repeat(600) }] as const;
  expect(doubledCap({ messages, maxTokens: 1_000 }, window)).toBe(cap);
});
