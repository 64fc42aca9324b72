import { expect, it } from "vitest";
import { DIALECT } from "./dialect.js";
import { hostFrom, openPullRequest } from "./index.js";

it.each([true, false])("offers a higher cap only if money was short: %s", (lackedMoney) => {
  const advice = DIALECT.toFinish(lackedMoney);
  expect([advice.includes("/demur budget"), advice.includes("/demur waive")]).toEqual([lackedMoney, true]);
});

it("tells a fork's author that only a command ends a block, never a re-run", () => {
  const { toUnblock, toFinish, inThread } = DIALECT.onFork;
  for (const advice of [toUnblock, toFinish(false), inThread]) {
    expect(advice).toContain("write access then has to comment `/demur`");
    expect(advice).not.toContain("re-run");
  }
});

it("names the permission that git's fetch needs", () => {
  const forge = openPullRequest({ host: hostFrom({}), repository: "acme/shop", number: 7, token: "t", env: {} });
  const { tokenAdvice } = forge.remoteOf({ subject: { repository: "acme/shop" }, head: "a1b2c3d" });
  expect(tokenAdvice).toContain('"contents: read"');
});
