import { shortSha } from "@demur/engine";
import * as z from "zod";
import { STATUS_NAME, type StatusBoard } from "../../forge/forge.js";
import type { GiteaApi } from "../api.js";

const statusJson = z.object({
  /** Counts the commit's statuses of every name. */
  id: z.number(),
  context: z.string(),
  // A person can set any word.
  status: z.enum(["pending", "success", "failure", "error"]).catch("pending"),
  description: z.string(),
  target_url: z.string(),
});

/** `onSet` is told when a status was taken, which shows that the token may write. */
export function statusBoard(apiFor: (signal?: AbortSignal) => GiteaApi, url: string, onSet: () => void): StatusBoard {
  let newestListed: number | undefined;
  return {
    url,
    async list(sha) {
      const to = `read the statuses of ${shortSha(sha)}`;
      // The server's own order goes by whole seconds.
      const all = (await apiFor().get(`/statuses/${sha}`, to, statusJson.array())).sort((a, b) => b.id - a.id);
      newestListed = all[0]?.id ?? 0;
      const ours = all.filter(({ context }) => context === STATUS_NAME);
      return ours.map(({ status, description, target_url }) => ({ state: status, description, url: target_url }));
    },
    set({ sha, state, description, url }, { isWanted, signal } = {}) {
      const api = apiFor(signal);
      const body = { context: STATUS_NAME, state, description: description.slice(0, 255), target_url: url };
      return api.client.persistWhile(isWanted, async () => {
        const { id } = await api.post(`/statuses/${sha}`, `set the status of ${shortSha(sha)}`, body, statusJson);
        onSet();
        return id - 1 === newestListed;
      });
    },
  };
}
