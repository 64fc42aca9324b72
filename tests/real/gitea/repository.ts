import { chmodSync } from "node:fs";
import { join } from "node:path";
import { type Files, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import type { Daemon } from "../daemon.js";
import type { GiteaAccount } from "./account.js";
import { type RecordingProxy, startProxy } from "./proxy.js";
import { type GiteaPull, openPull } from "./pull.js";

export interface GiteaPeople {
  /** Owns every repository, and administers the site. */
  owner: GiteaAccount;
  /** A writer, who pushes and opens the pull requests. */
  author: GiteaAccount;
  /** Another writer. */
  maintainer: GiteaAccount;
  reader: GiteaAccount;
  /** A writer named `demur`, whose token has only the scopes that the manual asks for. */
  bot: GiteaAccount;
}

export interface GiteaRepository {
  /** `OWNER/NAME`. */
  fullName: string;
  /** On the branch `feature`. Its `origin` is the server itself, signed in as the author. */
  clone: TestRepo;
  /** The server's own bare repository. */
  gitDir: string;
  /** Stands between the product and the server. The kit's own requests go around it. */
  proxy: RecordingProxy;
  /** Enough to run git, and to reach the server through the proxy as the bot. */
  env: Record<string, string>;
  /** Commits `files` if there are any, pushes the clone's branch and opens a pull request into `main`. */
  open(files?: Files, fields?: { title?: string; body?: string }): Promise<GiteaPull>;
  /** Lets nothing be merged into `main` without a success of that name. Until then, no hook refuses a push. */
  requireStatus(context: string): Promise<void>;
  close(): Promise<void>;
}

export async function hostRepository(
  { url, dir }: Daemon,
  people: GiteaPeople,
  clone: TestRepo,
  name: string,
): Promise<GiteaRepository> {
  const { owner, author, maintainer, reader, bot } = people;
  const fullName = `${owner.login}/${name}`;
  await owner.api("POST", "/user/repos", { name, private: true, default_branch: "main" });
  for (const member of [author, maintainer, bot, reader]) {
    const permission = member === reader ? "read" : "write";
    await owner.api("PUT", `/repos/${fullName}/collaborators/${member.login}`, { permission });
  }

  const gitDir = join(dir, "data/gitea-repositories", `${fullName}.git`);
  // Each hook starts the server's large program, and these two only to see whether to refuse a push.
  const enforceRules = (isOn: boolean): void => {
    for (const hook of ["pre-receive", "update"]) chmodSync(join(gitDir, "hooks", hook), isOn ? 0o755 : 0o644);
  };
  enforceRules(false);

  clone.git("remote", "add", "origin", `${url}/${fullName}.git`);
  clone.git("config", `http.${url}/.extraHeader`, `Authorization: Basic ${btoa(`${author.login}:${author.token}`)}`);
  clone.git("push", "--quiet", "origin", "main");

  const proxy = await startProxy(url);
  return {
    fullName,
    clone,
    gitDir,
    proxy,
    env: { ...gitEnvironment(), GITEA_SERVER_URL: proxy.url, GITEA_TOKEN: bot.token },
    open(changed, fields) {
      if (changed) clone.commit(changed, fields?.title);
      return openPull({ repository: fullName, clone, author, observer: maintainer }, fields);
    },
    requireStatus(context) {
      enforceRules(true);
      return owner.api("POST", `/repos/${fullName}/branch_protections`, {
        rule_name: "main",
        enable_status_check: true,
        status_check_contexts: [context],
      });
    },
    async close(): Promise<void> {
      await proxy.stop();
      clone.remove();
    },
  };
}
