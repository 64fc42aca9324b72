import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { openPullRequest } from "./index.js";

it("refuses the job's own token before it reads anything with it", async () => {
  const paths = [];
  const server = createServer(({ url }, response) => {
    paths.push(url);
    response.end(JSON.stringify({ id: -2, login: "gitea-actions" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const serverUrl = `http://127.0.0.1:${server.address().port}`;
  const forge = openPullRequest({ serverUrl, repository: "acme/shop", number: 7, token: "job", env: {} });
  await expect(forge.readPull()).rejects.toThrow(/GITEA_TOKEN is the job's own.*bot account/s);
  expect(paths).toEqual(["/api/v1/user"]);
});
