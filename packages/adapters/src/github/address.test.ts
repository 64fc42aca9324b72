import { describe, expect, it } from "vitest";
import { locatePullRequest } from "./address.js";
import { hostFrom } from "./api/host.js";

describe("locatePullRequest", () => {
  it.each([
    ["https://github.com/acme/shop.git", "https://api.github.com"],
    ["https://someone:secret@github.com/acme/shop/", "https://api.github.com"],
    ["git@github.com:acme/shop.git", "https://api.github.com"],
    ["ssh://git@ssh.github.com:443/acme/shop.git", "https://api.github.com"],
    ["git@github-work:acme/shop", "https://api.github.com"],
    ["git@git.example.test:acme/shop.git", "https://git.example.test/api/v3"],
    ["https://acme.ghe.com/acme/shop", "https://api.acme.ghe.com"],
  ])("reads a number against the origin %s", (originUrl, apiUrl) => {
    const address = locatePullRequest("#7", { env: {}, originUrl });
    expect(address).toMatchObject({ repository: "acme/shop", number: 7, host: { apiUrl } });
  });

  it("reads the URL of any tab of a pull request", () => {
    const address = locatePullRequest("https://github.com/acme/shop.js/pull/12/files#diff-1", { env: {} });
    expect(address).toMatchObject({ repository: "acme/shop.js", number: 12 });
  });

  it.each([
    ["0", "https://github.com/acme/shop", /names no pull request/],
    ["https://github.com/acme/shop/issues/7", undefined, /names no pull request/],
    ["7", undefined, /no remote named origin/],
    ["7", "/srv/shop.git", /no remote named origin/],
  ])("refuses %s with the origin %s", (target, originUrl, message) => {
    expect(() => locatePullRequest(target, { env: {}, originUrl })).toThrow(message);
  });
});

describe("hostFrom", () => {
  it.each([{ GITHUB_SERVER_URL: "https://git.example.test/" }, { GITHUB_API_URL: "https://git.example.test/api/v3" }])(
    "derives an Enterprise Server's other URLs from %o",
    (env) => {
      expect(hostFrom(env)).toEqual({
        serverUrl: "https://git.example.test",
        apiUrl: "https://git.example.test/api/v3",
        graphqlUrl: "https://git.example.test/api/graphql",
      });
    },
  );
});
