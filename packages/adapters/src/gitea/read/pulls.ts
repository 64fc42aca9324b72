import { shortSha } from "@demur/engine";
import * as z from "zod";
import type { IssueTracker, Pull } from "../../forge/forge.js";
import { CLOSING } from "../../forge/issues.js";
import { unless } from "../../forge/request-failure.js";
import { time } from "../../forge/time.js";
import { type GiteaApi, userJson } from "../api.js";
import { repositoryJson } from "./access.js";

const pullJson = z
  .object({
    number: z.number(),
    html_url: z.string(),
    state: z.string(),
    merged: z.boolean(),
    draft: z.boolean().nullish(),
    labels: z.array(z.object({ name: z.string() })).nullish(),
    title: z.string(),
    body: z.string().nullish(),
    user: userJson.nullish(),
    comments: z.number(),
    updated_at: time,
    closed_at: time.nullish(),
    head: z.object({ sha: z.string(), label: z.string(), repo_id: z.number() }),
    base: z.object({ ref: z.string(), repo: repositoryJson }),
  })
  .transform(({ number, user, head, base, ...json }) => {
    // Anyone who may read can open one by pushing to refs/for/BASE. It has the base's repository, and no branch.
    const hasBranch = head.repo_id > 0 && head.label !== "";
    const pull: Pull = {
      subject: { repository: base.repo.full_name, id: String(base.repo.id), pull: number },
      open: json.state === "open",
      merged: json.merged,
      draft: json.draft ?? false,
      labels: (json.labels ?? []).map(({ name }) => name),
      title: json.title,
      description: json.body ?? "",
      author: user && user.id > 0 ? user.login : undefined,
      head: head.sha,
      source: { repository: hasBranch ? String(head.repo_id) : undefined, branch: head.label },
      baseRef: base.ref,
      fork: !hasBranch || head.repo_id !== base.repo.id,
    };
    const listing = { name: `#${number}`, url: json.html_url, activeAt: json.closed_at ?? json.updated_at };
    return { ...listing, pull, repository: base.repo, commentCount: json.comments, updatedAt: json.updated_at };
  });

export type PullReading = z.infer<typeof pullJson>;

export function readPull(api: GiteaApi, number: number): Promise<PullReading> {
  return api.get(`/pulls/${number}`, `read ${api.repository}#${number}`, pullJson);
}

/** The last changed first. A server may cut a page short, so only an empty one is the last. */
export function listPulls(api: GiteaApi, state: "closed" | "all", page = 1): Promise<PullReading[]> {
  const path = `/pulls?state=${state}&sort=recentupdate&limit=50&page=${page}`;
  return api.get(path, `list the pull requests of ${api.repository}`, pullJson.array());
}

/** The other open pull requests at `head`. Their refs come in one answer, where their list takes a page for each 50. */
export async function readSiblings(api: GiteaApi, own: number, head: string): Promise<PullReading[]> {
  const refJson = z.object({ ref: z.string(), object: z.object({ sha: z.string() }) });
  const refs = await api.get("/git/refs/pull/", `find the other pull requests at ${shortSha(head)}`, refJson.array());
  const numbers = refs.flatMap(({ ref, object }) => (object.sha === head ? Number(ref.split("/")[2]) : []));
  // The ref of a deleted pull request can outlive it.
  const others = numbers.filter((each) => each !== own).map((each) => readPull(api, each).catch(unless("not-found")));
  return (await Promise.all(others)).flatMap((each) => (each?.pull.open && each.pull.head === head ? each : []));
}

export function issueTracker(api: GiteaApi): IssueTracker {
  const reply = z.object({ title: z.string(), body: z.string(), pull_request: z.object({}).nullish() });
  return {
    closing: CLOSING,
    async read(number) {
      const route = `GET /repos/${api.repository}/issues/${number}` as const;
      const issue = await api.client.callOnce({ route, to: `read issue #${number}`, reply }).catch(unless("not-found"));
      return issue && !issue.pull_request ? { title: issue.title, body: issue.body } : undefined;
    },
  };
}
