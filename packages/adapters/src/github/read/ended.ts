import * as z from "zod";
import type { EndedPull, Pull } from "../../forge/forge.js";
import { sharesWork } from "../../forge/predecessors.js";
import { nameOf } from "../../forge/pull.js";
import type { GitHubClient } from "../api/client.js";
import { ACTOR, actor, personOf } from "./authorship.js";

const NODES = `nodes { number merged headRefOid headRefName baseRefName headRepository { nameWithOwner } author ${ACTOR} }`;

// GitHub cannot be asked for the closed pull requests of a commit, so the ones closed last are looked through.
const QUERY = `query ($owner: String!, $name: String!, $branch: String!) {
  repository(owner: $owner, name: $name) {
    ofBranch: pullRequests(headRefName: $branch, states: [CLOSED, MERGED], first: 100, orderBy: { field: CREATED_AT, direction: DESC }) { ${NODES} }
    closedLast: pullRequests(states: [CLOSED], first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) { ${NODES} }
  }
}`;

const list = z.object({
  nodes: z.array(
    z.object({
      number: z.number(),
      merged: z.boolean(),
      headRefOid: z.string(),
      headRefName: z.string(),
      baseRefName: z.string(),
      headRepository: z.object({ nameWithOwner: z.string() }).nullish(),
      author: actor.nullish(),
    }),
  ),
});

export async function readEndedLike(client: GitHubClient, pull: Pull): Promise<Omit<EndedPull, "forge">[]> {
  const { subject, head, source } = pull;
  const { repository } = await client.query({
    to: `look for closed pull requests whose findings ${nameOf(subject)} has to take over`,
    needs: "pull-requests: write",
    text: QUERY,
    variables: { branch: source.branch },
    reply: z.object({ repository: z.object({ ofBranch: list, closedLast: list }) }),
  });
  const nodes = new Map(
    [...repository.ofBranch.nodes, ...repository.closedLast.nodes].map((node) => [node.number, node]),
  );
  nodes.delete(subject.pull);
  return [...nodes.values()]
    .filter(({ headRefOid, headRefName: branch, headRepository }) =>
      sharesWork({ head, source }, { head: headRefOid, source: { repository: headRepository?.nameWithOwner, branch } }),
    )
    .sort((a, b) => b.number - a.number)
    .map(({ number, merged, headRefOid, baseRefName, author }) => ({
      subject: { ...subject, pull: number },
      name: `#${number}`,
      author: author ? personOf(author).login : undefined,
      head: headRefOid,
      baseRef: baseRefName,
      merged,
    }));
}
