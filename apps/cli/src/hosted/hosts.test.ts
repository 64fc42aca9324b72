import { expect, it } from "vitest";
import { hostOfTarget } from "./hosts.js";

const GITEA = { GITEA_SERVER_URL: "https://code.example" };

it.each([
  ["7", "work-git:acme/shop.git", GITEA, "gitea"],
  ["7", "git@localhost:acme/shop.git", GITEA, "gitea"],
  ["7", "work-git:acme/shop.git", {}, "github"],
  ["7", "git@github-work:acme/shop.git", GITEA, "github"],
  ["7", "git@github.com:acme/shop.git", GITEA, "github"],
  ["7", "https://github.com/acme/shop.git", GITEA, "github"],
  ["7", "git@gitlab.com:acme/shop.git", GITEA, "gitlab"],
  ["https://code.example/acme/shop/pull/7", undefined, GITEA, "gitea"],
  ["https://github.com/acme/shop/pull/7", undefined, GITEA, "github"],
])("takes %s in a clone of %s, with %j, for %s's", (target, originUrl, env, host) => {
  expect(hostOfTarget(target, { env, originUrl })).toBe(host);
});
