import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { hostFrom } from "./host.js";
import { findToken } from "./token.js";

const withGh = mkdtempSync(join(tmpdir(), "demur-gh-"));
writeFileSync(join(withGh, "gh"), '#!/bin/sh\necho "$1-$2-for-$4"\n', { mode: 0o755 });
const withoutGh = join(withGh, "empty");
afterAll(() => rmSync(withGh, { recursive: true }));

it.each([
  [{ GITHUB_TOKEN: " first\n", GH_TOKEN: "second" }, "first"],
  [{ GITHUB_TOKEN: "", GH_TOKEN: "second" }, "second"],
  [{}, "auth-token-for-github.com"],
])("given %o, finds %s", async (env, token) => {
  expect(await findToken(hostFrom({}), { ...env, PATH: withGh })).toBe(token);
});

it("keeps GITHUB_TOKEN from a host that only a remote named", async () => {
  const finding = findToken(hostFrom({}, "https://git.example.test"), { GITHUB_TOKEN: "first", PATH: withoutGh });
  await expect(finding).rejects.toThrow("GITHUB_SERVER_URL=https://git.example.test");
});
