import { expect, it } from "vitest";
import { isOnGitLab, locateMergeRequest } from "./address.js";

const PREFIXED = { CI_SERVER_URL: "https://code.example.com/lab/" };
const PIPELINE = { ...PREFIXED, CI_PROJECT_PATH: "acme/shop", CI_MERGE_REQUEST_IID: "7" };

function locate(target, env = {}, originUrl = undefined) {
  const { server, project, number } = locateMergeRequest(target, { env, originUrl });
  return `${server.url} ${project}!${number}`;
}

it.each([
  ["git@gitlab.com:acme/web/shop.git", {}, "https://gitlab.com acme/web/shop!7"],
  ["ssh://git@altssh.gitlab.com:443/acme/shop.git", {}, "https://gitlab.com acme/shop!7"],
  ["gitlab-work:acme/shop", {}, "https://gitlab.com acme/shop!7"],
  ["ssh://git@code.example.com:2222/acme/shop.git", {}, "https://code.example.com acme/shop!7"],
  ["https://ada:secret@code.example.com:8443/acme/shop/", {}, "https://code.example.com:8443 acme/shop!7"],
  ["https://code.example.com/lab/acme/web/shop.git", PREFIXED, "https://code.example.com/lab acme/web/shop!7"],
  ["git@code.example.com:lab/shop.git", PREFIXED, "https://code.example.com/lab lab/shop!7"],
  ["git@ssh.example.com:acme/shop.git", { CI_SERVER_URL: "example.com" }, "https://example.com acme/shop!7"],
])("finds a number's project at %s", (origin, env, expected) => {
  expect(locate("!7", env, origin)).toBe(expected);
});

it.each([
  ["https://gitlab.com/a/b/c/-/merge_requests/7/diffs?view=inline#note_1", {}, "https://gitlab.com a/b/c!7"],
  ["https://gitlab.com/a/b/merge_requests/7", {}, "https://gitlab.com a/b!7"],
  ["https://code.example.com/lab/a/b/-/merge_requests/9", PIPELINE, "https://code.example.com/lab a/b!9"],
])("reads %s", (url, env, expected) => {
  expect(locate(url, env)).toBe(expected);
});

it("takes the pipeline's merge request, which in a fork's pipeline is the parent's", () => {
  expect(locate(undefined, PIPELINE)).toBe("https://code.example.com/lab acme/shop!7");
  const inFork = { ...PIPELINE, CI_PROJECT_PATH: "ada/shop", CI_MERGE_REQUEST_PROJECT_PATH: "acme/shop" };
  expect(locate(undefined, inFork)).toBe("https://code.example.com/lab acme/shop!7");
});

it("finds both APIs from either variable", () => {
  const url = "https://code.example.com/lab";
  const server = { url, apiUrl: `${url}/api/v4`, graphqlUrl: `${url}/api/graphql` };
  for (const env of [PREFIXED, { CI_API_V4_URL: server.apiUrl }]) {
    expect(locateMergeRequest("7", { env: { ...env, CI_PROJECT_PATH: "a/b" } }).server).toEqual(server);
  }
});

it("believes a URL's host only when origin or the environment names it too", () => {
  const url = "https://code.example.com/a/b/-/merge_requests/7";
  expect(locate(url, {}, "git@code.example.com:a/b.git")).toBe("https://code.example.com a/b!7");
  expect(() => locate(url, {}, "git@gitlab.com:a/b.git")).toThrow("CI_SERVER_URL=https://code.example.com");
  expect(() => locate(url, { CI_SERVER_URL: "https://code.example" })).toThrow("sent no token");
});

it.each([
  [undefined, { CI_PROJECT_PATH: "acme/shop" }, undefined, "merge_request_event"],
  ["seven", {}, undefined, "names no merge request"],
  ["https://gitlab.com/acme/shop/-/issues/7", {}, undefined, "names no merge request"],
  ["7", {}, "git@github.com:acme/shop.git", "points at a GitLab project"],
  ["7", {}, "/srv/git/shop.git", "points at a GitLab project"],
  ["7", { CI_SERVER_URL: "ftp://example.com" }, undefined, "CI_SERVER_URL is not a URL"],
])("explains why %s names nothing", (target, env, origin, reason) => {
  expect(() => locate(target, env, origin)).toThrow(reason);
});

it.each([
  ["git@gitlab.example.com:a/b.git", {}, true],
  ["git@code.example.com:a/b.git", PREFIXED, true],
  ["git@code.example.com:a/b.git", {}, false],
  ["https://github.com/gitlabhq/gitlabhq.git", PREFIXED, false],
  [undefined, PREFIXED, false],
])("tells whether %s is on a GitLab", (originUrl, env, expected) => {
  expect(isOnGitLab({ env, originUrl })).toBe(expected);
});
