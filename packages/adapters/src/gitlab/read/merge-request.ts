import * as z from "zod";
import type { Pull } from "../../forge/forge.js";
import { sharesWork } from "../../forge/predecessors.js";
import { unless } from "../../forge/request-failure.js";
import { time } from "../../forge/time.js";
import { type MergeRequestAddress, type ProjectAddress, projectAt, type Server } from "../address.js";
import type { GitLabClient } from "../api/client.js";

const sha = z.string().regex(/^[0-9a-f]{40,64}$/);
const diffRefs = z.object({ base_sha: sha, start_sha: sha, head_sha: sha });
const reply = z.object({
  iid: z.number(),
  state: z.string(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  draft: z.boolean().default(false),
  labels: z.array(z.string()).default([]),
  author: z.object({ username: z.string() }).nullish(),
  sha,
  source_branch: z.string(),
  target_branch: z.string(),
  source_project_id: z.number().nullish(),
  target_project_id: z.number(),
  web_url: z.url(),
  updated_at: time.optional(),
  merged_at: time.nullish(),
  closed_at: time.nullish(),
  // Null, or an object of nulls, until GitLab has worked out the diff.
  diff_refs: diffRefs.optional().catch(undefined),
});

// One whose branch was deleted before it had a diff has no commit.
const listed = reply.extend({ sha: sha.catch("") });

export type DiffRefs = z.infer<typeof diffRefs>;

/** Where a merge request is now. The project may have moved since it was named. */
export interface MergeRequestLocation {
  project: string;
  projectId: number;
  number: number;
  /** `acme/shop!7` */
  name: string;
  /** Beneath the API. It goes by the project's number, since a former path takes no writes. */
  route: string;
  url: string;
}

export interface MergeRequest {
  pull: Pull;
  location: MergeRequestLocation;
  /** Absent unless they describe the head. */
  diffRefs?: DiffRefs;
  /** When it was merged or closed, or else last changed, in milliseconds. */
  activeAt: number;
}

export async function readMergeRequest(client: GitLabClient, address: MergeRequestAddress): Promise<MergeRequest> {
  const { server, number } = address;
  const json = await client.call({
    route: `GET /projects/${encodeURIComponent(address.project)}/merge_requests/${number}`,
    to: `read ${address.project}!${number}`,
    reply,
  });
  return mergeRequestFrom(json, server);
}

/** Those that changed at `since` or later, the last changed first. */
export async function* listMergeRequests(
  client: GitLabClient,
  { server, project }: ProjectAddress,
  since: number,
): AsyncGenerator<MergeRequest[]> {
  const search = new URLSearchParams({ order_by: "updated_at", updated_after: new Date(since).toISOString() });
  const route = `GET /projects/${encodeURIComponent(project)}/merge_requests?${search}` as const;
  for await (const page of client.pages({ route, to: `list the merge requests of ${project}`, reply: listed })) {
    yield page.map((json) => mergeRequestFrom(json, server));
  }
}

/** The other merge requests that have ended, and had this one's head or its branch. Newest first. */
export async function readEndedLike(
  client: GitLabClient,
  { pull, location }: Pick<MergeRequest, "pull" | "location">,
  server: Server,
): Promise<MergeRequest[]> {
  const { head, source } = pull;
  const list = (path: string): Promise<z.infer<typeof reply>[]> =>
    client.call({
      route: `GET /projects/${location.projectId}${path}`,
      to: `look for closed merge requests whose findings ${location.name} has to take over`,
      // One without a commit has nothing to pass on.
      reply: z.array(reply.nullable().catch(null)).transform((all) => all.filter((each) => each !== null)),
    });
  const ofBranch = await list(`/merge_requests?source_branch=${encodeURIComponent(source.branch)}&per_page=100`);
  // A fork's commit may not have reached this project yet, and is then in none of its merge requests.
  const ofCommit = await list(`/repository/commits/${head}/merge_requests?per_page=100`).catch(unless("not-found"));
  const all = new Map([...ofBranch, ...(ofCommit ?? [])].map((json) => [json.iid, mergeRequestFrom(json, server)]));
  all.delete(location.number);
  return [...all.values()]
    .filter(({ pull: other }) => !other.open && sharesWork(other, pull))
    .sort((a, b) => b.location.number - a.location.number);
}

function mergeRequestFrom(json: z.infer<typeof reply>, server: Server): MergeRequest {
  const number = json.iid;
  const project = projectAt(new URL(json.web_url), server);
  const projectId = json.target_project_id;
  const name = `${project}!${number}`;
  return {
    pull: {
      subject: { repository: project, id: String(projectId), pull: number },
      name,
      open: json.state === "opened",
      merged: json.state === "merged",
      title: json.title ?? "",
      description: json.description ?? "",
      author: json.author?.username,
      head: json.sha,
      source: { repository: json.source_project_id?.toString(), branch: json.source_branch },
      baseRef: json.target_branch,
      fork: json.source_project_id !== projectId,
      draft: json.draft,
      labels: json.labels,
    },
    location: {
      project,
      projectId,
      number,
      name,
      route: `/projects/${projectId}/merge_requests/${number}`,
      url: json.web_url,
    },
    diffRefs: json.diff_refs?.head_sha === json.sha ? json.diff_refs : undefined,
    activeAt: json.merged_at ?? json.closed_at ?? json.updated_at ?? Date.now(),
  };
}

export function noteUrl({ url }: MergeRequestLocation, id: number): string {
  return `${url}#note_${id}`;
}
