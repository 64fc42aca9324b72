export const PASSWORD = "loopback-password-1";

export interface GiteaReply<Body> {
  status: number;
  headers: Headers;
  /** Parsed, if it is JSON. */
  body: Body;
}

/** Paths follow `/api/v1`. */
export interface GiteaClient {
  /** Returns any answer. */
  call<Body = unknown>(method: string, path: string, body?: unknown): Promise<GiteaReply<Body>>;
  /** Returns the body of a success, and throws otherwise. */
  api<Body = unknown>(method: string, path: string, body?: unknown): Promise<Body>;
}

export interface GiteaAccount extends GiteaClient {
  login: string;
  token: string;
  /** Posts a web form, signed in as a browser is, for what the API cannot do. Throws if it is refused. */
  submit(path: string, form: Record<string, string | number>): Promise<void>;
}

/** Makes a token for a user who exists, which takes the password. */
export async function signIn(url: string, login: string, scopes: readonly string[]): Promise<GiteaAccount> {
  const withPassword = clientOf(url, `Basic ${btoa(`${login}:${PASSWORD}`)}`);
  const { sha1 } = await withPassword.api<{ sha1: string }>("POST", `/users/${login}/tokens`, { name: "test", scopes });
  return { login, token: sha1, ...clientOf(url, `token ${sha1}`), submit: browserOf(url, login) };
}

function clientOf(url: string, authorization: string): GiteaClient {
  const call = async <Body>(method: string, path: string, body?: unknown): Promise<GiteaReply<Body>> => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization, "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
    });
    const { status, headers } = response;
    const text = await response.text();
    return { status, headers, body: text && headers.get("content-type")?.includes("json") ? JSON.parse(text) : text };
  };
  return {
    call,
    async api<Body>(method: string, path: string, body?: unknown): Promise<Body> {
      const reply = await call<Body>(method, path, body);
      if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
      return reply.body;
    },
  };
}

function browserOf(url: string, login: string): GiteaAccount["submit"] {
  const cookies = new Map<string, string>();
  const visit = async (path: string, form?: Record<string, string | number>): Promise<void> => {
    const fields = Object.entries({ ...form, _csrf: decodeURIComponent(cookies.get("_csrf") ?? "") });
    const response = await fetch(`${url}${path}`, {
      method: form ? "POST" : "GET",
      headers: { cookie: Array.from(cookies, (pair) => pair.join("=")).join("; ") },
      body: form && new URLSearchParams(fields.map(([name, value]): [string, string] => [name, `${value}`])),
      redirect: "manual",
    });
    await response.arrayBuffer();
    for (const line of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^(.*?)=([^;]*)/.exec(line) ?? [];
      cookies.set(name, value);
    }
    if (response.status >= 400) throw new Error(`${path} as ${login}: ${response.status}`);
  };
  return async (path, form) => {
    if (cookies.size === 0) {
      await visit("/user/login");
      await visit("/user/login", { user_name: login, password: PASSWORD });
      // Signing in drops the token against forged forms, and the next page brings a new one.
      await visit("/");
    }
    await visit(path, form);
  };
}
