import type { Environment } from "../../environment.js";

/** Where one GitHub installation answers. No URL ends in a slash. */
export interface Host {
  serverUrl: string;
  apiUrl: string;
  graphqlUrl: string;
}

export const PUBLIC_SERVER = "https://github.com";

/** The host that `GITHUB_SERVER_URL`, `GITHUB_API_URL` and `GITHUB_GRAPHQL_URL` name. Any one is enough. */
export function hostFrom(env: Environment, otherwise: string = PUBLIC_SERVER): Host {
  const givenApi = bare(env.GITHUB_API_URL);
  const serverUrl = bare(env.GITHUB_SERVER_URL) ?? (givenApi ? serverOf(givenApi) : otherwise);
  const apiUrl = givenApi ?? apiOf(serverUrl);
  const graphqlUrl = bare(env.GITHUB_GRAPHQL_URL) ?? `${apiUrl.replace(/\/api\/v3$/, "/api")}/graphql`;
  return { serverUrl, apiUrl, graphqlUrl };
}

function bare(url: string | undefined): string | undefined {
  return url?.trim().replace(/\/$/, "") || undefined;
}

function apiOf(serverUrl: string): string {
  const runByGitHub = serverUrl === PUBLIC_SERVER || serverUrl.endsWith(".ghe.com");
  return runByGitHub ? serverUrl.replace("://", "://api.") : `${serverUrl}/api/v3`;
}

function serverOf(apiUrl: string): string {
  return apiUrl.endsWith("/api/v3") ? apiUrl.slice(0, -"/api/v3".length) : apiUrl.replace("://api.", "://");
}
