import { execFile } from "node:child_process";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { findProgram } from "../../programs.js";
import { type Host, hostFrom } from "./host.js";

/** The token for `host`: from the environment, else from the GitHub CLI's login. */
export async function findToken(host: Host, env: Environment): Promise<string> {
  // A host that merely turned up in a URL or a remote is not sent the token that was meant for another.
  const isExpected = host.apiUrl === hostFrom(env).apiUrl;
  const variables = isExpected ? ["GITHUB_TOKEN", "GH_TOKEN"] : ["GH_ENTERPRISE_TOKEN"];
  const hostname = host.serverUrl.replace(/^\w+:\/\//, "");
  const token = variables.map((name) => env[name]?.trim()).find(Boolean) ?? (await askGh(hostname, env));
  if (token) return token;
  const naming = isExpected ? "" : ` (or GITHUB_TOKEN together with GITHUB_SERVER_URL=${host.serverUrl})`;
  throw new DemurError(
    `No token for ${hostname} was found, so nothing can be read from it.\n` +
      `Set ${variables.join(" or ")}${naming}, or run "gh auth login".`,
  );
}

function askGh(hostname: string, env: Environment): Promise<string | undefined> {
  const gh = findProgram("gh", env);
  if (!gh) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    execFile(gh, ["auth", "token", "--hostname", hostname], { env, timeout: 15_000 }, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    );
  });
}
