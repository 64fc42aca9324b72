import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo, type Files, type TestRepo } from "@demur/testkit/git";
import { type Daemon, startDaemon } from "../daemon.js";
import { type GiteaAccount, PASSWORD, signIn } from "./account.js";
import { type GiteaPeople, type GiteaRepository, hostRepository } from "./repository.js";
import { until } from "./until.js";

export type { GiteaRepository };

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

export interface GiteaDaemon extends Daemon, GiteaPeople {
  /** A further user, with no access to anything. */
  createUser(login: string, scopes?: readonly string[]): Promise<GiteaAccount>;
  /** A private repository, to which everyone has the access of their role, with `files` on `main`. */
  createRepository(files: Files, name?: string): Promise<GiteaRepository>;
  /** The same, with the `main` of a repository that you made. */
  host(clone: TestRepo, name?: string): Promise<GiteaRepository>;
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
  const host: GiteaDaemon["host"] = (clone, name = `shop-${++repositories}`) =>
    hostRepository(daemon, people, clone, name);
  return {
    ...daemon,
    ...people,
    createUser,
    host,
    createRepository(files, name) {
      const clone = createRepo();
      clone.commit(files, "Start the shop");
      clone.git("switch", "--quiet", "--create", "feature");
      return host(clone, name);
    },
  };
}
