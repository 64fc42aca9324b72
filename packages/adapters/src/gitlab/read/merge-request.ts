import * as z from "zod";
import type { Pull } from "../../forge/forge.js";
import { type MergeRequestAddress, projectAt } from "../address.js";
import type { GitLabClient } from "../api/client.js";

const sha = z.string().regex(/^[0-9a-f]{40,64}$/);
const diffRefs = z.object({ base_sha: sha, start_sha: sha, head_sha: sha });
const reply = z.object({
  state: z.string(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  draft: z.boolean().default(false),
  labels: z.array(z.string()).default([]),
  author: z.object({ username: z.string() }).nullish(),
  sha,
  target_branch: z.string(),
  source_project_id: z.number().nullish(),
  target_project_id: z.number(),
  web_url: z.url(),
  // Null, or an object of nulls, until GitLab has worked out the diff.
  diff_refs: diffRefs.optional().catch(undefined),
});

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
}

export async function readMergeRequest(client: GitLabClient, address: MergeRequestAddress): Promise<MergeRequest> {
  const { server, number } = address;
  const json = await client.call({
    route: `GET /projects/${encodeURIComponent(address.project)}/merge_requests/${number}`,
    to: `read ${address.project}!${number}`,
    reply,
  });
  const project = projectAt(new URL(json.web_url), server);
  const projectId = json.target_project_id;
  const name = `${project}!${number}`;
  return {
    pull: {
      subject: { repository: project, id: String(projectId), pull: number },
      name,
      open: json.state === "opened",
      title: json.title ?? "",
      description: json.description ?? "",
      author: json.author?.username,
      head: json.sha,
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
  };
}

export function noteUrl({ url }: MergeRequestLocation, id: number): string {
  return `${url}#note_${id}`;
}
