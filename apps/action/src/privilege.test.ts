import { expect, it } from "vitest";
import { isUnprivileged } from "./privilege.js";

it.each([
  ["pull_request", "ada", false, false],
  ["pull_request", "ada", true, true],
  ["pull_request", "dependabot[bot]", false, true],
  ["pull_request_target", "ada", true, false],
  ["issue_comment", "grace", true, false],
])("%s by %s, from a fork: %s, goes without secrets: %s", (event, actor, fork, expected) => {
  expect(isUnprivileged({ fork }, { GITHUB_EVENT_NAME: event, GITHUB_ACTOR: actor })).toBe(expected);
});
