import { expect, it } from "vitest";
import { isOnGitea, locatePullRequest } from "./address.js";
import { findToken } from "./token.js";

const PAGE = "https://code.example/acme/shop/pulls/7";
const RUNNER = { GITEA_ACTIONS: "true", GITHUB_SERVER_URL: "https://code.example/", GITHUB_REPOSITORY: "acme/shop" };

it.each([
  ["7", {}, "https://code.example/acme/shop.git", "https://code.example"],
  ["#7", {}, "git@code.example:acme/shop.git", "https://code.example"],
  ["7", {}, "http://me:secret@code.example:3000/git/acme/shop/", "http://code.example:3000/git"],
  ["7", { GITEA_SERVER_URL: " code.example/git/ " }, "ssh://git@ssh.example:22/acme/shop", "https://code.example/git"],
  ["7", RUNNER, undefined, "https://code.example"],
  [`${PAGE}/files#diff`, { GITEA_SERVER_URL: "https://code.example" }, undefined, "https://code.example"],
  [PAGE, {}, "git@code.example:other/repo.git", "https://code.example"],
])("finds %s with %j and the origin %s", (target, env, originUrl, serverUrl) => {
  expect(locatePullRequest(target, { env, originUrl })).toEqual({ serverUrl, repository: "acme/shop", number: 7 });
});

it.each([
  ["nothing names it", PAGE, {}, undefined],
  ["origin is elsewhere", PAGE, {}, "git@github.com:acme/shop.git"],
  ["the variable names another", PAGE, { GITEA_SERVER_URL: "https://other.example" }, "git@code.example:acme/shop"],
  ["the link has another prefix", PAGE, { GITEA_SERVER_URL: "https://code.example/git" }, undefined],
  ["the link is not encrypted", PAGE.replace("https", "http"), {}, "https://code.example/acme/shop.git"],
  ["the link has another port", PAGE.replace("example", "example:8443"), {}, "https://code.example/acme/shop.git"],
])("keeps the token from a link's server when %s", (_when, target, env, originUrl) => {
  expect(() => locatePullRequest(target, { env, originUrl })).toThrow(/was not sent.*GITEA_SERVER_URL=/s);
});

it.each([
  [{}, "git@codeberg.org:acme/shop.git", true],
  [{}, "git@code.example:acme/shop.git", false],
  [{ GITEA_SERVER_URL: "http://forge:3000" }, "forge:acme/shop.git", true],
  [{ GITEA_SERVER_URL: "https://code.example" }, "git@github.com:acme/shop.git", false],
  [{ FORGEJO_ACTIONS: "true" }, undefined, true],
])("with %j, takes %s for a Gitea: %s", (env, originUrl, expected) => {
  expect(isOnGitea({ env, originUrl })).toBe(expected);
});

it("names the variable and its scopes when there is no token, and never takes the job's in its place", () => {
  const env = { ...RUNNER, GITHUB_TOKEN: "job", GITEA_TOKEN: " " };
  expect(() => findToken(env)).toThrow(/GITEA_TOKEN is not set.*write:repository, write:issue and read:user.*fork/s);
});
