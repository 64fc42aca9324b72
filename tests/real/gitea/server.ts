import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo, type Files, gitEnvironment, type TestRepo } from "@demur/testkit/git";
import { type Daemon, startDaemon } from "../daemon.js";
import { type GiteaAccount, PASSWORD, signIn } from "./account.js";
import { type RecordingProxy, startProxy } from "./proxy.js";
import { type GiteaPull, openPull } from "./pull.js";
import { until } from "./until.js";

const BOT_SCOPES = ["write:repository", "write:issue", "read:user"];

const settings = (host: string, port: number, dir: string): string => `RUN_MODE = prod
WORK_PATH = ${dir}
[server]
HTTP_ADDR = ${host}
HTTP_PORT = ${port}
ROOT_URL = http://${host}:${port}/
LOCAL_ROOT_URL = http://${host}:${port}/
; So that links lead back through a proxy.
PUBLIC_URL_DETECTION = auto
DISABLE_SSH = true
OFFLINE_MODE = true
GRACEFUL_HAMMER_TIME = 0s
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 10000
[queue]
TYPE = channel
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[service]
DISABLE_REGISTRATION = true
[openid]
ENABLE_OPENID_SIGNIN = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[actions]
DEFAULT_ACTIONS_URL = self
[log]
logger.router.MODE =
`;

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
  /** Stands between the product and the server. The kit's own requests go around it. */
  proxy: RecordingProxy;
  /** Enough to run git, and to reach the server through the proxy as the bot. */
  env: Record<string, string>;
  /** Commits `files`, pushes the clone's branch and opens a pull request into `main`. */
  open(files: Files, fields?: { title?: string; body?: string }): Promise<GiteaPull>;
  /** Lets nothing be merged into `main` without a success of that name. */
  requireStatus(context: string): Promise<void>;
  close(): Promise<void>;
}

export interface GiteaDaemon extends Daemon, GiteaPeople {
  /** A further user, with no access to anything. */
  createUser(login: string, scopes?: readonly string[]): Promise<GiteaAccount>;
  /** A private repository, to which everyone has the access of their role, with `files` on `main`. */
  createRepository(files: Files, name?: string): Promise<GiteaRepository>;
}

/** A real Gitea on loopback. It takes some seconds, so start one for a file and a repository for each test. */
export async function startGitea(): Promise<GiteaDaemon> {
  const daemon = await startDaemon("gitea", ({ host, port, dir }) => {
    writeFileSync(join(dir, "app.ini"), settings(host, port, dir));
    const env = { GITEA_WORK_DIR: dir, GITEA_CUSTOM: dir };
    return {
      args: ["--config", join(dir, "app.ini"), "web"],
      env,
      ready: /Starting new Web server/,
      refusesRoot: true,
    };
  });
  const { url, dir } = daemon;
  await until("Gitea is healthy", () =>
    fetch(`${url}/api/healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  const first = `--admin --username owner --password ${PASSWORD} --email owner@example.invalid`;
  await daemon.run("--config", join(dir, "app.ini"), "admin", "user", "create", ...first.split(" "));
  const owner = await signIn(url, "owner", ["all"]);
  const createUser = async (login: string, scopes: readonly string[] = ["all"]): Promise<GiteaAccount> => {
    const user = { username: login, password: PASSWORD, email: `${login}@example.invalid` };
    await owner.api("POST", "/admin/users", { ...user, must_change_password: false });
    return signIn(url, login, scopes);
  };
  const people = {
    owner,
    author: await createUser("author"),
    maintainer: await createUser("maintainer"),
    reader: await createUser("reader"),
    bot: await createUser("demur", BOT_SCOPES),
  };
  let repositories = 0;
  return {
    ...daemon,
    ...people,
    createUser,
    createRepository: (files, name = `shop-${++repositories}`) => createRepository(url, people, name, files),
  };
}

async function createRepository(
  url: string,
  people: GiteaPeople,
  name: string,
  files: Files,
): Promise<GiteaRepository> {
  const { owner, author, maintainer, reader, bot } = people;
  const fullName = `${owner.login}/${name}`;
  await owner.api("POST", "/user/repos", { name, private: true, default_branch: "main" });
  for (const member of [author, maintainer, bot, reader]) {
    const permission = member === reader ? "read" : "write";
    await owner.api("PUT", `/repos/${fullName}/collaborators/${member.login}`, { permission });
  }

  const clone = createRepo();
  clone.git("remote", "add", "origin", `${url}/${fullName}.git`);
  clone.git("config", `http.${url}/.extraHeader`, `Authorization: Basic ${btoa(`${author.login}:${author.token}`)}`);
  clone.commit(files, "Start the shop");
  clone.git("push", "--quiet", "origin", "main");
  clone.git("switch", "--quiet", "--create", "feature");

  const proxy = await startProxy(url);
  return {
    fullName,
    clone,
    proxy,
    env: { ...gitEnvironment(), GITEA_SERVER_URL: proxy.url, GITEA_TOKEN: bot.token },
    open(changed, fields) {
      clone.commit(changed, fields?.title);
      return openPull({ repository: fullName, clone, author, observer: maintainer }, fields);
    },
    requireStatus: (context) =>
      owner.api("POST", `/repos/${fullName}/branch_protections`, {
        rule_name: "main",
        enable_status_check: true,
        status_check_contexts: [context],
      }),
    async close(): Promise<void> {
      await proxy.stop();
      clone.remove();
    },
  };
}
