// What a test may do to a pull request, for each host.
import * as hub from "@demur/testkit/github";
import * as lab from "@demur/testkit/gitlab";
import { openPullRequest } from "../src/github/index.js";
import { start } from "../src/github/scene.fixture.js";
import { locateMergeRequest, openMergeRequest } from "../src/gitlab/index.js";
import { onGitLab } from "../src/gitlab/scene.fixture.js";

const FORBIDDEN = { status: 403, body: { message: "Forbidden" } };

async function gitHub(base) {
  const { repo, model, github, pull, run, env, options } = await start(base);
  return {
    repo,
    model,
    env,
    host: github,
    open: () => openPullRequest(options),
    firstOf: (thread) => thread,
    pull,
    run: (commit = pull.head) => run({ commit, unasked: { pusher: pull.author } }),
    us: hub.ACTIONS_BOT,
    otherBot: "tidy[bot]",
    reviews: () => pull.reviews.filter(({ body }) => body),
    threads: () => pull.threads,
    bodyOf: (thread) => thread.body,
    post: (login, body) => pull.addReview(login, body),
    edit: (review, login, body) => pull.edit(review, login, body),
    reply: (thread, login, body) => pull.addReply(thread, login, body),
    setResolved: (thread, login) => Object.assign(thread, { resolvedBy: login }),
    remove: (thread) => pull.threads.splice(pull.threads.indexOf(thread), 1),
    rename: (path) => Object.assign(pull, { repository: path, headRepository: path }),
    refuseReading() {
      github.intercept = ({ path }, proceed) => (path === "/graphql" ? FORBIDDEN : proceed());
    },
    writesReview: ({ method, path }) => method !== "GET" && /\/reviews(\/\d+)?$/.test(path),
  };
}

async function gitLab(base) {
  const { repo, model, gitlab, mergeRequest, run, env } = await onGitLab(base);
  return {
    repo,
    model,
    env,
    host: gitlab,
    open: () =>
      openMergeRequest({
        ...locateMergeRequest(`${gitlab.webUrl}/-/merge_requests/7`, { env }),
        env,
        token: env.GITLAB_TOKEN,
      }),
    firstOf: (thread) => thread.notes[0],
    pull: mergeRequest,
    run: (commit) => run(gitlab.pipelineEnv("detached", commit)),
    us: lab.PROJECT_BOT,
    otherBot: "project_31_bot_71d1",
    reviews: () => mergeRequest.loneNotes,
    threads: () => mergeRequest.threads,
    bodyOf: (thread) => thread.notes[0].body,
    post: (login, body) => mergeRequest.post(login, body),
    edit: (review, login, body) => mergeRequest.edit(review, login, body),
    reply: (thread, login, body) => mergeRequest.reply(thread, login, body),
    setResolved(thread, login) {
      mergeRequest.setResolved(thread);
      mergeRequest.setResolved(thread, login);
    },
    remove: (thread) => mergeRequest.discussions.splice(mergeRequest.discussions.indexOf(thread), 1),
    rename: (path) => gitlab.moveProject(path),
    refuseReading() {
      gitlab.intercept = ({ path }, proceed) => (path.includes("/discussions") ? FORBIDDEN : proceed());
    },
    writesReview: ({ method, path }) => method !== "GET" && path.includes("/notes"),
  };
}

/** On both, "ada" is the author and may only read, and "grace" may write. */
export const HOSTS = [
  ["GitHub", gitHub],
  ["GitLab", gitLab],
];
