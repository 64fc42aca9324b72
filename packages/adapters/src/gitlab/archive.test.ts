import { parseSettings } from "@demur/engine";
import { PROJECT_BOT, refusal, tokenOf } from "@demur/testkit/gitlab";
import { expect, it } from "vitest";
import { surveyOn } from "../forge/survey.js";
import { locateProject, openArchive } from "./index.js";
import { blocked } from "./scene.fixture.js";

/** Merge request 7 was merged with its blocker dismissed, and 8 has no review. */
async function project() {
  const scene = await blocked();
  const { gitlab, mergeRequest, thread, env } = scene;
  mergeRequest.reply(thread, "grace", "Only cron calls it");
  mergeRequest.setResolved(thread, "grace");
  gitlab.openNext("merged");
  const survey = async ({ toml = "", ...more } = {}) => {
    gitlab.requests.length = 0;
    const address = locateProject({ env, originUrl: `${gitlab.webUrl}.git` });
    const since = new Date(Date.now() - 86_400_000);
    const options = { ...address, env, token: tokenOf(), settings: parseSettings(toml).settings, since, ...more };
    return surveyOn(await openArchive(options), options);
  };
  return { ...scene, survey };
}

it("reads each merge request's state with two requests at most", async () => {
  const { survey, gitlab, thread } = await project();
  const { noun, records } = await survey();
  const dismissal = { by: "grace", reason: "Only cron calls it" };
  const url = `${gitlab.webUrl}/-/merge_requests/7#note_${thread.notes[0].id}`;
  expect(noun).toBe("merge request");
  expect(records).toMatchObject([
    { name: "!8", state: "open", reviewed: false },
    {
      name: "!7",
      state: "merged",
      blocked: false,
      unread: undefined,
      findings: [{ fate: "dismissed", dismissal, url }],
    },
  ]);
  expect(gitlab.requests).toHaveLength(2 + 1 + 2);
});

it("leaves out those from before the period", async () => {
  const { survey, mergeRequest } = await project();
  mergeRequest.updatedAt = "2020-01-01T00:00:00.000Z";
  expect((await survey()).records).toMatchObject([{ name: "!8" }]);
});

it("tells a person which login to trust, and then counts its reviews", async () => {
  const { survey } = await project();
  const token = tokenOf("grace");
  expect((await survey({ token })).untrusted).toMatchObject([{ pull: { name: "!7" }, logins: [PROJECT_BOT] }]);
  const { records } = await survey({ token, toml: `state.trusted = ["${PROJECT_BOT}"]`, forLearning: true });
  expect(records).toMatchObject([{ findings: [{ dismissal: { lesson: "Only cron calls it" } }] }]);
});

it("counts no merge request whose notes nobody vouches for", async () => {
  const { survey, gitlab } = await project();
  gitlab.intercept = (request, proceed) => (request.path === "/graphql" ? refusal(403, "Forbidden") : proceed());
  expect(await survey()).toMatchObject({ records: [{ name: "!8" }], failures: [{ pull: { name: "!7" } }] });
});

it("stops at a rate limit", async () => {
  const { survey, gitlab } = await project();
  gitlab.intercept = (request, proceed) =>
    request.path.includes("/7/") ? refusal(429, "Too Many Requests") : proceed();
  expect(await survey()).toMatchObject({ records: [{ name: "!8" }], stopped: { rest: [{ name: "!7" }] } });
});

it("counts a merge request that is listed without a commit", async () => {
  const { survey, gitlab } = await project();
  gitlab.intercept = async (request, proceed) => {
    const reply = await proceed();
    if (request.path.startsWith("/merge_requests?")) reply.body[1].sha = null;
    return reply;
  };
  expect((await survey()).records[1]).toMatchObject({ name: "!7", reviewed: true });
});
