import { describe, expect, it } from "vitest";
import { costOf, earmarkFor, likelyUsage, worstUsage } from "./cost.js";

/** A dollar a token keeps the sums readable. */
const price = (input, output, rest = {}) => ({
  input: input * 1e6,
  cachedInput: 0,
  cacheWrite: input * 1e6,
  output: output * 1e6,
  ...rest,
});
const asking = (texts, maxTokens = 25_000) => ({
  pass: "review" as const,
  messages: texts.map((text) => ({ role: "user" as const, text })),
  schema: {},
  maxTokens,
});

describe("costOf", () => {
  const prices = { input: 1e6, cachedInput: 10e6, cacheWrite: 100e6, output: 1000e6 };

  it("charges each kind of token at its own price", () => {
    expect(costOf(prices, { inputTokens: 6, cachedTokens: 2, cacheWriteTokens: 3, outputTokens: 4 })).toBe(4321);
  });

  it("is what the provider says that it charged, where it does", () => {
    expect(costOf(prices, { inputTokens: 6, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 4, usd: 0 })).toBe(0);
  });

  it("gives no refund for more cached tokens than there were", () => {
    expect(costOf(prices, { inputTokens: 1, cachedTokens: 2, cacheWriteTokens: 0, outputTokens: 0 })).toBe(20);
  });
});

describe("worstUsage", () => {
  it("is the longest reply, and two characters a token for the messages and the schema", () => {
    expect(worstUsage(asking(["word ".repeat(100), "word".padEnd(98)]), price(1, 1))).toEqual({
      inputTokens: 301 + 200,
      cachedTokens: 0,
      cacheWriteTokens: 0,
      outputTokens: 25_000,
    });
  });

  it("allows a token for every byte outside ASCII", () => {
    expect(worstUsage(asking(["語".repeat(100)]), price(1, 1)).inputTokens).toBe(312 + 200);
  });

  it("allows a token for every character of encoded text", () => {
    expect(worstUsage(asking(["9f3A".repeat(100)]), price(1, 1)).inputTokens).toBe(412 + 200);
  });

  it("writes the whole prompt to the cache where that is dearer", () => {
    expect(worstUsage(asking([""]), price(1, 1, { cacheWrite: 2e6 }), 9)).toMatchObject({
      inputTokens: 221,
      cacheWriteTokens: 221,
    });
  });
});

it.each([
  [25_000, 1_000],
  [300, 300],
])("likelyUsage under a cap of %i is four bytes a token and a reply of %i", (cap, outputTokens) => {
  expect(likelyUsage(asking(["é".repeat(201)], cap))).toEqual({
    inputTokens: 301,
    cachedTokens: 0,
    cacheWriteTokens: 0,
    outputTokens,
  });
});

describe("earmarkFor a prompt of 1,000 tokens", () => {
  const earmark = (cap, maxRounds) =>
    earmarkFor(asking([" ".repeat(1_598)], cap), price(1, 1), { maxRounds, maxBytes: 600 });

  it("is one call at its worst, and three retries of the usual length", () => {
    expect(earmark(25_000, 0)).toBe(26_000 + 3 * 2_000);
  });

  it("is every round at its worst, with the earlier answers and the excerpts", () => {
    expect(earmark(25_000, 2)).toBe(3 * (26_000 + 2 * 4_000 + 300));
  });

  it("is every round and retry where the cap is no more than the usual reply", () => {
    expect(earmark(500, 1)).toBe(1_500 + 500 + 300 + 4 * 1_500);
  });
});
