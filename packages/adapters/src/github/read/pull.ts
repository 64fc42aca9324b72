import { shortSha } from "@demur/engine";
import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { BranchPush, Pull } from "../../forge/forge.js";
import { nameOf } from "../../forge/pull.js";
import type { GitHubClient } from "../api/client.js";

const repo = z.object({ id: z.number().optional(), full_name: z.string() });
const pull = z
  .object({
    number: z.number(),
    state: z.string(),
    merged_at: z.string().nullish(),
    draft: z.boolean().nullish(),
    labels: z.array(z.object({ name: z.string() })).nullish(),
    title: z.string().nullish(),
    body: z.string().nullish(),
    user: z.object({ login: z.string() }).nullish(),
    head: z.object({ sha: z.string().regex(/^[0-9a-f]{40,64}$/), ref: z.string(), repo: repo.nullish() }),
    base: z.object({ ref: z.string(), repo }),
  })
  .transform(
    ({ number, state, merged_at, draft, labels, title, body, user, head, base }): Pull => ({
      // A remote can still carry the name that the repository had before it was renamed.
      subject: { repository: base.repo.full_name, id: base.repo.id?.toString(), pull: number },
      open: state === "open",
      merged: Boolean(merged_at),
      draft: draft ?? false,
      labels: (labels ?? []).map(({ name }) => name),
      title: title ?? "",
      description: body ?? "",
      author: user?.login,
      head: head.sha,
      source: { repository: head.repo?.full_name, branch: head.ref },
      baseRef: base.ref,
      fork: head.repo?.full_name !== base.repo.full_name,
    }),
  );

export function readPull(client: GitHubClient, subject: Subject): Promise<Pull> {
  const to = `read ${nameOf(subject)}`;
  return client.call({ route: `GET /pulls/${subject.pull}`, to, needs: "pull-requests: write", reply: pull });
}

/** The other open pull requests of this repository whose head is `head`. GitHub lists all that hold the commit. */
export async function readSiblings(client: GitHubClient, subject: Subject, head: string): Promise<Pull[]> {
  const holders = await client.call({
    route: `GET /commits/${head}/pulls?per_page=100`,
    to: `find the other pull requests at ${shortSha(head)}`,
    needs: "pull-requests: write",
    reply: z.array(pull),
  });
  const isHere = (each: Pull): boolean => each.subject.repository.toLowerCase() === subject.repository.toLowerCase();
  return holders.filter(
    (each) => each.open && each.head === head && each.subject.pull !== subject.pull && isHere(each),
  );
}

/** A fork's pushes are on record in the fork, which the token need not reach. */
export async function readPushes(client: GitHubClient, { source, fork }: Pull): Promise<BranchPush[]> {
  if (fork) return [];
  const actor = z.object({ login: z.string() }).nullish();
  const pushes = await client.call({
    route: `GET /activity?ref=${encodeURIComponent(`refs/heads/${source.branch}`)}&per_page=100`,
    to: `look up who pushed to ${source.branch}`,
    needs: "contents: read",
    reply: z.array(z.object({ after: z.string(), activity_type: z.string(), actor })),
  });
  return pushes.map(({ after, activity_type, actor }) => ({
    head: after,
    by: actor?.login,
    isOnTop: activity_type !== "force_push" && activity_type !== "branch_creation",
  }));
}
