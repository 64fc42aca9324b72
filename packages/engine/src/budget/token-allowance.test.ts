import { describe, expect, it } from "vitest";
import { allowanceFor, doubledCap } from "./token-allowance.js";

const windows = (...sizes) => sizes.map((contextWindow) => ({ contextWindow }));

describe("allowanceFor", () => {
  it("gives each part its most where no window is known", () => {
    expect(allowanceFor(windows(undefined), 25_000)).toMatchObject({
      prompt: Number.POSITIVE_INFINITY,
      cluster: 50_000,
      guidelines: 16_000,
      description: 4_000,
      known: 16_000,
      replyTokens: 25_000,
    });
  });

  it.each([
    [50_000, 25_000],
    [49_999, 12_499],
  ])("leaves a window of %i a reply of %i", (window, replyTokens) => {
    expect(allowanceFor(windows(undefined, window, 200_000), 25_000)).toMatchObject({
      replyTokens,
      prompt: (window - replyTokens) * 3,
    });
  });

  it("shares a small window out, mostly to the code, and leaves room for the instructions", () => {
    const { prompt, cluster, guidelines, description, known } = allowanceFor(windows(8_192), 25_000);
    expect([guidelines, description, known].map((part) => Math.round((65 * part) / cluster))).toEqual([15, 7, 10]);
    expect(prompt - cluster - guidelines - description - known).toBeGreaterThan(5_000);
  });

  it("names the smallest window that will do, and that one does", () => {
    expect(() => allowanceFor(windows(3_000), 25_000)).toThrow(/3000 tokens leaves no room for code.*at least 4096/s);
    expect(allowanceFor(windows(4_096), 25_000).cluster).toBeGreaterThan(1_000);
  });
});

it.each([
  [undefined, 2_000],
  [5_000, 2_000],
  [2_500, 1_500],
  [1_500, 1_000],
])("doubles a cap of 1,000 beside a prompt of 1,000, in a window of %s, to %i", (contextWindow, cap) => {
  const messages = [
    { role: "system", text: "a".repeat(1_000) },
    { role: "user", text: "é".repeat(999) },
  ] as const;
  expect(doubledCap({ messages, maxTokens: 1_000 }, { contextWindow })).toBe(cap);
});
