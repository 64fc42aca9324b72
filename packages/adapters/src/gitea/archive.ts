import { type ForgeArchive, type ListedPull, SURVEY_WAIT_MS, summaryOf } from "../forge/survey.js";
import { createClient, type GiteaAccess } from "./client.js";
import { listedForge } from "./forge.js";
import { readSelf } from "./read/account.js";
import { listPulls } from "./read/pulls.js";

export async function openArchive(access: GiteaAccess): Promise<ForgeArchive> {
  const client = createClient(access, SURVEY_WAIT_MS);
  const self = await readSelf(client);
  const connection = { access, client, whoAmI: async () => self };

  async function* list(since: number): AsyncGenerator<ListedPull[]> {
    for (let page = 1; ; page++) {
      const pulls = await listPulls(client, access.repository, "all", page);
      yield pulls.map((each) => ({
        summary: summaryOf(each.pull, {
          name: `#${each.pull.subject.pull}`,
          url: each.url,
          activeAt: each.closedAt ?? each.updatedAt,
        }),
        open: () => listedForge(connection, each),
      }));
      if ((pulls.at(-1)?.updatedAt ?? Number.NEGATIVE_INFINITY) < since) return;
    }
  }

  return { repository: access.repository, noun: "pull request", list };
}
