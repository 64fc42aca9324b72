import { type ForgeArchive, type ListedPull, SURVEY_WAIT_MS } from "../forge/survey.js";
import type { ProjectAddress } from "./address.js";
import { createClient, type GitLabAccess } from "./api/client.js";
import { forgeOver } from "./forge.js";
import { readIdentity } from "./read/account.js";
import { listMergeRequests } from "./read/merge-request.js";

export async function gitLabArchive(access: ProjectAddress & GitLabAccess): Promise<ForgeArchive> {
  const client = createClient(access, SURVEY_WAIT_MS);
  const { userId: selfId } = await readIdentity(client);

  async function* list(since: number): AsyncGenerator<ListedPull[]> {
    for await (const page of listMergeRequests(client, access, since)) {
      yield page.map((mergeRequest) => {
        const { pull, location, activeAt } = mergeRequest;
        const { subject, title, author, head, baseRef } = pull;
        const state = pull.open ? "open" : pull.merged ? "merged" : "closed";
        const name = `!${location.number}`;
        return {
          summary: { subject, name, url: location.url, title, author, state, head, baseRef, activeAt },
          open: () => forgeOver(client, { ...access, selfId, staysAsListed: true }, mergeRequest),
        };
      });
    }
  }

  return { repository: access.project, noun: "merge request", list };
}
