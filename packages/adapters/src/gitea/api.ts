import { DemurError } from "@demur/engine";
import * as z from "zod";
import { type RestAccess, type RestClient, restClient } from "../forge/rest.js";
import type { RepositoryAddress } from "./address.js";
import { TOKEN_ADVICE } from "./token.js";

export interface GiteaAccess extends RepositoryAddress, RestAccess {}

/** A deleted account and a job's own identity have ids below zero. */
export const userJson = z.object({ id: z.number(), login: z.string() });
export type GiteaUser = z.infer<typeof userJson>;

const ADVICE = {
  unauthorized: `The server does not accept the token. Was it deleted, or made on another server?\n${TOKEN_ADVICE}`,
  forbidden: TOKEN_ADVICE,
  "not-found": `Check the repository, the number, and any path prefix in GITEA_SERVER_URL. If they are right:\n${TOKEN_ADVICE}`,
};

/** One repository's routes. `to` follows "Could not". */
export class GiteaApi {
  readonly client: RestClient;
  /** A renamed repository redirects writes too, so a reading brings this up to date. */
  repository: string;
  private identity?: Promise<GiteaUser>;

  constructor(access: GiteaAccess, maxWaitMs?: number) {
    const server = { name: new URL(access.serverUrl).host, url: `${access.serverUrl}/api/v1`, advice: ADVICE };
    this.client = restClient(server, access, maxWaitMs);
    this.repository = access.repository;
  }

  async self(): Promise<GiteaUser> {
    this.identity ??= this.client.call({ route: "GET /user", to: "sign in with GITEA_TOKEN", reply: userJson });
    const self = await this.identity;
    if (self.id > 0) return self;
    throw new DemurError(`GITEA_TOKEN is the job's own, and a fork's job can write as ${self.login}.\n${TOKEN_ADVICE}`);
  }

  get<T>(path: string, to: string, reply: z.ZodType<T>): Promise<T> {
    return this.client.call({ route: `GET /repos/${this.repository}${path}`, to, reply });
  }

  /** Sent once, whatever the answer. */
  post<T>(path: string, to: string, body: object, reply: z.ZodType<T>): Promise<T> {
    return this.client.callOnce({ route: `POST /repos/${this.repository}${path}`, to, body, reply });
  }

  async change(method: "PATCH" | "DELETE", path: string, to: string, body?: object): Promise<void> {
    await this.client.call({ route: `${method} /repos/${this.repository}${path}`, to, body, reply: z.unknown() });
  }
}
