import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { expect, it, onTestFinished } from "vitest";
import { proxyAwareFetch } from "./fetch.js";

/** One server is both the target and a proxy that tunnels only to itself. */
async function aServer() {
  const tunnels: string[] = [];
  const server = createServer((_request, response) => response.setHeader("connection", "close").end("hello"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  server.on("connect", (request, socket) => {
    tunnels.push(request.url ?? "");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
  });
  return { host: `127.0.0.1:${port}`, tunnels };
}

it.each([
  [{ HTTP_PROXY: "http://HOST" }, 1],
  [{ http_proxy: "HOST" }, 1],
  [{ http_proxy: "", HTTP_PROXY: "http://HOST" }, 1],
  [{ HTTP_PROXY: "http://HOST", no_proxy: "example.com, 127.0.0.1" }, 0],
  [{ HTTP_PROXY: "http://HOST", NO_PROXY: "*" }, 0],
  [{ HTTPS_PROXY: "http://HOST" }, 0],
  [{}, 0],
])("with %j, opens %i tunnels to a plain server", async (variables, count) => {
  const { host, tunnels } = await aServer();
  const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, value.replace("HOST", host)]));
  expect(await (await proxyAwareFetch(env)(`http://${host}`)).text()).toBe("hello");
  expect(tunnels).toHaveLength(count);
});

it.each(["HTTPS_PROXY", "https_proxy"])("sends https through %s", async (name) => {
  const { host, tunnels } = await aServer();
  // The far end speaks no TLS, so the handshake fails once the tunnel has been asked for.
  await expect(proxyAwareFetch({ [name]: `http://${host}` })(`https://${host}`)).rejects.toThrow();
  expect(tunnels).toEqual([host]);
});

it("names a malformed proxy variable without showing its password", async () => {
  const { host } = await aServer();
  const error = await proxyAwareFetch({ HTTPS_PROXY: "http://me:hunter2@:x" })(`http://${host}`).catch(
    (thrown) => thrown,
  );
  expect(error.message).toContain("HTTPS_PROXY");
  expect(error.message).not.toContain("hunter2");
});
