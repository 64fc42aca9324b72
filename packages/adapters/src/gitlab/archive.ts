import { type ForgeArchive, type ListedPull, SURVEY_WAIT_MS, summaryOf } from "../forge/survey.js";
import type { ProjectAddress } from "./address.js";
import { createClient, type GitLabAccess } from "./api/client.js";
import { forgeOver } from "./forge.js";
import { readIdentity } from "./read/account.js";
import { listMergeRequests } from "./read/merge-request.js";

export async function openArchive(access: ProjectAddress & GitLabAccess): Promise<ForgeArchive> {
  const client = createClient(access, SURVEY_WAIT_MS);
  const { userId: selfId } = await readIdentity(client);

  async function* list(since: number): AsyncGenerator<ListedPull[]> {
    for await (const page of listMergeRequests(client, access, since)) {
      yield page.map((mergeRequest) => {
        const { pull, location, activeAt } = mergeRequest;
        return {
          summary: summaryOf(pull, { name: `!${location.number}`, url: location.url, activeAt }),
          open: () => forgeOver(client, { ...access, selfId }, mergeRequest),
        };
      });
    }
  }

  return { repository: access.project, noun: "merge request", list };
}
