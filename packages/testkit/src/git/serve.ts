import { spawn } from "node:child_process";
import type { IncomingMessage, ServerResponse } from "node:http";
import { gitEnvironment } from "./repo.js";

/** GitHub allows both. */
const HOST_SETTINGS = { "uploadpack.allowFilter": "true", "uploadpack.allowAnySHA1InWant": "true" };

/**
 * Answers one request of a git fetch from the repository in `directory`, whatever its URL holds before `/info/refs` or
 * `/git-upload-pack`. The request's body must still be unread. `settings` are git settings for the server's side.
 */
export function serveGit(
  directory: string,
  request: IncomingMessage,
  response: ServerResponse,
  settings: Record<string, string> = {},
): void {
  const url = new URL(request.url ?? "/", "http://localhost");
  const flags = Object.entries({ ...HOST_SETTINGS, ...settings }).flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  const backend = spawn("git", [...flags, "http-backend"], {
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      ...gitEnvironment(),
      GIT_PROJECT_ROOT: directory,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: String(request.headers["git-protocol"] ?? ""),
      PATH_INFO: url.pathname.endsWith("/info/refs") ? "/info/refs" : "/git-upload-pack",
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    },
  });
  // The backend stops reading when it refuses a request.
  backend.stdin.on("error", () => request.resume());
  request.pipe(backend.stdin);
  const chunks: Buffer[] = [];
  backend.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  backend.on("close", () => relay(Buffer.concat(chunks), response));
}

/** A CGI program prints its headers, the status among them, then an empty line and the body. */
function relay(output: Buffer, response: ServerResponse): void {
  const end = output.indexOf("\r\n\r\n");
  if (end < 0) {
    response.writeHead(500).end();
    return;
  }
  for (const line of output.toString("latin1", 0, end).split("\r\n")) {
    const [name = "", value = ""] = line.split(": ");
    if (name === "Status") response.statusCode = Number.parseInt(value, 10);
    else response.setHeader(name, value);
  }
  response.end(output.subarray(end + 4));
}
