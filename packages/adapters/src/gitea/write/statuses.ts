import { shortSha } from "@demur/engine";
import * as z from "zod";
import type { StatusBoard } from "../../forge/forge.js";
import { createClient, type GiteaAccess } from "../client.js";

const CONTEXT = "demur";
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
export function statusBoard(access: () => GiteaAccess, url: string, onSet: () => void): StatusBoard {
  let newestListed: number | undefined;
  return {
    url,
    async list(sha) {
      const route = `GET /repos/${access().repository}/statuses/${sha}?limit=50` as const;
      const to = `read the statuses of ${shortSha(sha)}`;
      const all = await createClient(access()).call({ route, to, reply: statusJson.array() });
      // The server's own order goes by whole seconds.
      newestListed = all.sort((a, b) => b.id - a.id)[0]?.id ?? 0;
      const ours = all.filter(({ context }) => context === CONTEXT);
      return ours.map(({ status, description, target_url }) => ({ state: status, description, url: target_url }));
    },
    async set({ sha, state, description, url }, { isWanted, signal = access().signal } = {}) {
      const client = createClient({ ...access(), signal });
      const route = `POST /repos/${access().repository}/statuses/${sha}` as const;
      const body = { context: CONTEXT, state, description: description.slice(0, 255), target_url: url };
      return client.persist(async () => {
        if (isWanted && !(await isWanted())) return false;
        const { id } = await client.callOnce({
          route,
          to: `set the status of ${shortSha(sha)}`,
          body,
          reply: statusJson,
        });
        onSet();
        return id - 1 === newestListed;
      });
    },
  };
}
