import { shortSha } from "@demur/engine";
import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { IssueTracker, Pull } from "../../forge/forge.js";
import { CLOSING } from "../../forge/issues.js";
import { nameOf } from "../../forge/pull.js";
import type { RestClient } from "../../forge/rest.js";
import { time } from "../../forge/time.js";
import { account, repositoryJson, unless } from "./account.js";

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
    user: account.nullish(),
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
    const times = { updatedAt: json.updated_at, closedAt: json.closed_at };
    return { pull, url: json.html_url, repository: base.repo, commentCount: json.comments, ...times };
  });

export type PullReading = z.infer<typeof pullJson>;

/** A renamed repository redirects writes too, so they need the name that a reading gave. */
export function routeOf({ repository, pull }: Subject, as: "pulls" | "issues" = "pulls"): string {
  return `/repos/${repository}/${as}/${pull}`;
}

export function readPull(client: RestClient, subject: Subject): Promise<PullReading> {
  return client.call({ route: `GET ${routeOf(subject)}`, to: `read ${nameOf(subject)}`, reply: pullJson });
}

/** The last changed first. A server may cut a page short, so only an empty one is the last. */
export function listPulls(client: RestClient, repository: string, state: string, page = 1): Promise<PullReading[]> {
  const route = `GET /repos/${repository}/pulls?state=${state}&sort=recentupdate&limit=50&page=${page}` as const;
  return client.call({ route, to: `list the pull requests of ${repository}`, reply: pullJson.array() });
}

/** The other open pull requests at `head`. Their refs come in one answer, where their list takes a page for each 50. */
export async function readSiblings(client: RestClient, subject: Subject, head: string): Promise<PullReading[]> {
  const refs = await client
    .call({
      route: `GET /repos/${subject.repository}/git/refs/pull/`,
      to: `find the other pull requests at ${shortSha(head)}`,
      reply: z.array(z.object({ ref: z.string(), object: z.object({ sha: z.string() }) })),
    })
    .catch(unless("not-found"));
  const numbers = (refs ?? []).flatMap(({ ref, object }) => (object.sha === head ? Number(ref.split("/")[2]) : []));
  const others = numbers.filter((pull) => pull !== subject.pull);
  // The ref of a deleted pull request can outlive it.
  const found = await Promise.all(
    others.map((pull) => readPull(client, { ...subject, pull }).catch(unless("not-found"))),
  );
  return found.flatMap((each) => (each?.pull.open && each.pull.head === head ? each : []));
}

export function issueTracker(client: RestClient, repository: string): IssueTracker {
  const reply = z.object({ title: z.string(), body: z.string().nullish(), pull_request: z.object({}).nullish() });
  return {
    closing: CLOSING,
    async read(number) {
      const route = `GET ${routeOf({ repository, pull: number }, "issues")}` as const;
      const issue = await client.callOnce({ route, to: `read issue #${number}`, reply }).catch(unless("not-found"));
      return issue && !issue.pull_request ? { title: issue.title, body: issue.body ?? "" } : undefined;
    },
  };
}
