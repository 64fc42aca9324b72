import type { Settings } from "@demur/engine";
import type { Client } from "./client.js";
import { asFailure } from "./failure.js";
import { isWriter } from "./permission.js";
import type { Pull } from "./pull.js";
import { isBot, sameLogin } from "./writing.js";

/** `why` follows "its thread was resolved, but". */
export type Ruling = { kind: "dismissed"; by: string } | { kind: "refused"; why: string };

/** Decides whether a resolved thread dismisses its finding. Each person's access is looked up once. */
export function dismissalJudge(
  client: Client,
  pull: Pull,
  rule: Settings["dismissal"]["by"],
): (resolver: string | undefined) => Promise<Ruling> {
  const rulings = new Map<string, Ruling>();

  async function objectionTo(login: string): Promise<string | undefined> {
    if (rule === "not-author" && sameLogin(login, pull.author)) {
      return `${login} is the author, and dismissal.by is "not-author"`;
    }
    if (rule !== "writers") return undefined;
    try {
      return (await isWriter(client, login))
        ? undefined
        : `${login} has no write access, and dismissal.by is "writers"`;
    } catch (error) {
      return `GitHub would not say whether ${login} has write access (${asFailure(error).cause.detail})`;
    }
  }

  return async (login) => {
    if (login === undefined || isBot(login)) return { kind: "refused", why: "not by a person" };
    let ruling = rulings.get(login);
    if (!ruling) {
      const why = await objectionTo(login);
      ruling = why ? { kind: "refused", why } : { kind: "dismissed", by: login };
      rulings.set(login, ruling);
    }
    return ruling;
  };
}
