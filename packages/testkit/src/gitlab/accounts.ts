export interface GitLabAccount {
  id: number;
  username: string;
  /** Its role in the project. Absent for someone who is no member. */
  level?: number;
  bot: boolean;
}

/** The user that a project access token acts as. */
export const PROJECT_BOT = "project_31_bot_c0de";
/** May read merge requests and fetch, and nothing else that demur needs. */
export const JOB_TOKEN = "loopback-job-token";

const TOKEN_PREFIX = "loopback-token-of-";

/** The access token that acts as `username`. */
export function tokenOf(username: string = PROJECT_BOT): string {
  return TOKEN_PREFIX + username;
}

export function ownerOf(token: string): string | undefined {
  return token.startsWith(TOKEN_PREFIX) ? token.slice(TOKEN_PREFIX.length) : undefined;
}

/** Anyone who is named has an account. A name with "bot" in it is a bot's. */
export class Accounts {
  /** 20 is a Reporter, 30 a Developer and 40 a Maintainer. */
  readonly levels = new Map([
    [PROJECT_BOT, 30],
    ["grace", 40],
  ]);
  readonly #names: string[] = [];

  named(username: string): GitLabAccount {
    if (!this.#names.includes(username)) this.#names.push(username);
    const id = this.#names.indexOf(username) + 1;
    return { id, username, level: this.levels.get(username), bot: username.includes("bot") };
  }

  withId(id: number): GitLabAccount | undefined {
    const username = this.#names[id - 1];
    return username === undefined ? undefined : this.named(username);
  }
}
