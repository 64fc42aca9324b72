import { type ForgeArchive, type ListedPull, SURVEY_WAIT_MS, summaryOf } from "../forge/survey.js";
import { type GiteaAccess, GiteaApi } from "./api.js";
import { forgeOver } from "./forge.js";
import { listPulls } from "./read/pulls.js";

export async function openArchive(access: GiteaAccess): Promise<ForgeArchive> {
  const api = new GiteaApi(access, SURVEY_WAIT_MS);
  await api.self();

  async function* list(since: number): AsyncGenerator<ListedPull[]> {
    for (let page = 1; ; page++) {
      const pulls = await listPulls(api, "all", page);
      yield pulls.map((each) => ({
        summary: summaryOf(each.pull, each),
        open: () => forgeOver(api, access, each.pull.subject.pull, each),
      }));
      if (pulls.length === 0 || pulls.some(({ updatedAt }) => updatedAt < since)) return;
    }
  }

  return { repository: access.repository, noun: "pull request", list };
}
