import { type RestAccess, type RestClient, restClient } from "../forge/rest.js";
import type { RepositoryAddress } from "./address.js";
import { TOKEN_ADVICE } from "./token.js";

/** A repository, and the means to reach it. */
export interface GiteaAccess extends RepositoryAddress, RestAccess {}

const ADVICE = {
  unauthorized: `The server does not accept the token. It may have been deleted, or be another server's.\n${TOKEN_ADVICE}`,
  forbidden: TOKEN_ADVICE,
  "not-found":
    "Check the repository and the number, and that GITEA_SERVER_URL includes any path prefix of the server.\n" +
    `A token that may not see the repository gets the same answer. ${TOKEN_ADVICE}`,
};

export function createClient(access: GiteaAccess, maxWaitMs?: number): RestClient {
  const api = { name: new URL(access.serverUrl).host, url: `${access.serverUrl}/api/v1`, advice: ADVICE };
  return restClient(api, access, maxWaitMs);
}
