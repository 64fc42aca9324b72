import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { Client } from "./client.js";

/** A pull request as it stands now. */
export interface Pull {
  subject: Subject;
  open: boolean;
  title: string;
  description: string;
  /** Absent when the account was deleted. */
  author?: string;
  head: string;
  baseRef: string;
  /** A deleted fork is still a fork. */
  fork: boolean;
}

const repo = z.object({ full_name: z.string() });
const reply = z.object({
  state: z.string(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  head: z.object({ sha: z.string().regex(/^[0-9a-f]{40,64}$/), repo: repo.nullish() }),
  base: z.object({ ref: z.string(), repo }),
});

export function nameOf({ repository, pull }: Subject): string {
  return `${repository}#${pull}`;
}

export async function readPull(client: Client, subject: Subject): Promise<Pull> {
  const { state, title, body, user, head, base } = await client.call({
    route: `GET /pulls/${subject.pull}`,
    to: `read ${nameOf(subject)}`,
    needs: "pull-requests: write",
    reply,
  });
  return {
    // A remote can still carry the name that the repository had before it was renamed.
    subject: { repository: base.repo.full_name, pull: subject.pull },
    open: state === "open",
    title: title ?? "",
    description: body ?? "",
    author: user?.login,
    head: head.sha,
    baseRef: base.ref,
    fork: head.repo?.full_name !== base.repo.full_name,
  };
}

/** Why a review of `before` no longer describes the pull request, if it does not. */
export function whatMoved(before: Pull, now: Pull): string | undefined {
  if (now.head !== before.head) return `The head moved to ${now.head.slice(0, 7)}`;
  if (now.baseRef !== before.baseRef) return "The base branch was changed";
  return undefined;
}
