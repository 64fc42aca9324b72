import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { findCredentials } from "./find-credentials.js";
import { armoured, githubToken, noise } from "./samples.fixture.js";

const hex = (length: number) => noise(length, "", "0123456789abcdef");
const digits = (length: number, seed = "") => noise(length, seed, "0123456789");
const awsKeyId = `AKIA${noise(16, "", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`;

async function certainIn(text: string) {
  return (await findCredentials(text)).filter(({ certain }) => certain);
}

describe("tokens", () => {
  const samples = [
    ["a 1Password service account token", `ops_${btoa(JSON.stringify({ key: noise(90) }))}`],
    ["an Anthropic key", `sk-ant-api03-${noise(93)}AA`],
    ["an Anthropic key", `sk-ant-admin01-${noise(95)}`],
    ["an AWS access key", awsKeyId],
    ["a Cloudflare token", `cfut_${noise(40)}${hex(8)}`],
    ["a Databricks token", `dapi${hex(32)}`],
    ["a Docker token", `dckr_pat_${noise(27)}`],
    ["a Figma token", `figd_${noise(40)}`],
    ["a GitHub token", githubToken()],
    ["a GitHub token", `github_pat_${noise(22)}_${noise(59)}`],
    ["a GitLab token", `glpat-${noise(20)}`],
    ["a Google API key", `AIzaSy${noise(33)}`],
    ["a Google OAuth client secret", `GOCSPX-${noise(28)}`],
    ["a Grafana token", `glsa_${noise(32)}_${hex(8)}`],
    ["a Groq key", `gsk_${noise(52)}`],
    ["a HashiCorp Vault token", `hvs.${noise(95)}`],
    ["a Hugging Face token", `hf_${noise(34, "", "ABCDEFGHIJKLMNOPabcdefghijklmnop")}`],
    ["a Linear key", `lin_api_${noise(40)}`],
    ["a Notion token", `ntn_${digits(11)}${noise(35)}`],
    ["an npm token", `npm_${noise(36)}`],
    ["an OpenRouter key", `sk-or-v1-${hex(64)}`],
    ["an OpenAI key", `sk-${noise(20)}T3BlbkFJ${noise(20, "b")}`],
    ["an OpenAI key", `sk-proj-${noise(74)}T3BlbkFJ${noise(74, "b")}`],
    ["a PyPI token", `pypi-AgEIcHlwaS5vcmc${noise(150)}`],
    ["a SendGrid key", `SG.${noise(22)}.${noise(43)}`],
    ["a Shopify token", `shpat_${hex(32)}`],
    ["a Slack token", `xoxb-${digits(12)}-${digits(13)}-${noise(24)}`],
    ["a Slack webhook", `https://hooks.slack.com/services/T${noise(8)}/B${noise(10)}/${noise(24)}`],
    ["a Stripe key", `sk_live_${noise(24)}`],
    ["a Tailscale key", `tskey-auth-${noise(12)}-${noise(32)}`],
    ["a Vercel token", `vcp_${noise(40)}`],
  ] as const;

  it.each(samples)("finds %s", async (name, token) => {
    expect(await certainIn(`const key = "${token}";`)).toMatchObject([{ name, start: 13, secrets: [token] }]);
  });

  it.each([" ", "\n"])("finds tokens all through a long text divided by %j", async (gap) => {
    const tokens = Array.from({ length: 8000 }, (_, i) => githubToken(`${i}`));
    const text = tokens.join(gap);
    expect((await findCredentials(text)).map(({ start, end }) => text.slice(start, end))).toEqual(tokens);
  });

  it.each([
    `aws_secret_access_key = ${noise(39)}/`,
    `{ secretAccessKey: "${noise(40)}" }`,
    `//registry.npmjs.org/:_authToken=${hex(8)}-${hex(4)}-${hex(5)}-${hex(15)}`,
    `"first\\n${githubToken()}"`,
    `?next=%2Fhome%3Ftoken%3D${githubToken()}`,
    `// secretlint-disable\n${githubToken()}`,
    `https://x-access-token:${githubToken()}@github.com/acme/shop`,
  ])("finds exactly one in %s", async (text) => {
    expect(await certainIn(text)).toHaveLength(1);
  });

  it("finds tokens that only a slash divides", async () => {
    expect(await certainIn(`${githubToken("a")}/${githubToken("b")}`)).toHaveLength(2);
  });

  it.each([
    `ghp_${"x".repeat(36)}`,
    `ghp_${"0123456789abcdefghijklmnopqrstuvwxyz"}`,
    `gho_${"16C7e42F292c6912E7710c838347Ae178B4a"}`,
    `ghs_TokenOfTheInstallationHere${"0".repeat(10)}`,
    "AKIAIOSFODNN7EXAMPLE",
    "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
    "xoxb-your-bot-token-goes-right-here",
    `https://hooks.slack.com/services/T00000000/B00000000/${"X".repeat(24)}`,
    "npm_config_fetch_retry_max_timeout_in_ms",
    "sk-proj-this-is-the-name-of-a-style-and-not-of-any-key-at-all",
    "//registry.npmjs.org/:_authToken=$NPM_TOKEN",
    `${noise(50)}${githubToken()}`,
  ])("sees nothing in %s", async (text) => {
    expect(await findCredentials(text)).toEqual([]);
  });

  it.each([
    ["a Stripe test key", `sk_test_${noise(24)}`],
    ["a Firebase web key", `{ apiKey: "AIzaSy${noise(33)}", authDomain: "shop.web.app" }`],
    ["the key id in a signed link", `https://s3.amazonaws.com/a?X-Amz-Credential=${awsKeyId}%2F2026`],
  ])("is not certain about %s", async (_what, text) => {
    expect(await findCredentials(text)).toMatchObject([{ certain: false }]);
  });
});

describe("passwords in URLs", () => {
  it.each(["postgres://app:%s@db.acme.io/shop", "redis://:%s@10.0.3.7:6379", "https://ci:%s@git.acme.io/a.git"])(
    "finds one in %s",
    async (url) => {
      expect(await certainIn(url.replace("%s", "k9Tq2xWm"))).toMatchObject([
        { start: url.indexOf("%s"), end: url.indexOf("%s") + 8 },
      ]);
    },
  );

  it.each([
    "postgres://user:password@db.acme.io/shop",
    "postgres://shop:shop@db.acme.io/shop",
    "postgres://app:$DB_PASS1@db.acme.io/shop",
    "postgres://app:{{db_pass_1}}@db.acme.io/shop",
    "postgres://app:k9Tq2xWm@localhost/shop",
    "postgres://app:k9Tq2xWm@db:5432/shop",
    "https://jo:k9Tq2xWm@proxy.example.com",
    "https://jo:go%2F%2Fto@pypi.acme.io",
    "https://acme.io:8443/people/jo@acme.io",
  ])("is not alarmed by %s", async (url) => {
    expect(await certainIn(url)).toEqual([]);
  });
});

describe("private keys", () => {
  const pem = ({ privateKey }, type = "pkcs8") => privateKey.export({ type, format: "pem" }).trim();
  const ec = pem(generateKeyPairSync("ec", { namedCurve: "P-256" }), "sec1");
  const body = [noise(64, "a"), noise(64, "b"), `${noise(22)}==`];

  it.each([
    ["RSA", pem(generateKeyPairSync("rsa", { modulusLength: 1024 }), "pkcs1")],
    ["P-256", ec],
    ["Ed25519", pem(generateKeyPairSync("ed25519"))],
    ["OpenSSH", armoured("OPENSSH PRIVATE KEY", body)],
    ["PGP", armoured("PGP PRIVATE KEY BLOCK", ["Version: GnuPG v2", "", ...body])],
  ])("finds a key of type %s", async (_type, key) => {
    expect(await certainIn(key)).toMatchObject([{ form: "private-key", start: 0 }]);
  });

  it.each([
    ["JSON", (key) => JSON.stringify({ private_key: key })],
    ["YAML with CRLF", (key) => `key: |\n${key.replace(/^/gm, "    ")}`.replaceAll("\n", "\r\n")],
    ["joined strings", (key) => key.replace(/^.*$/gm, '  "$&\\n" +')],
    ["a comment", (key) => key.replace(/^/gm, "// ")],
  ])("finds each line of a key in %s", async (_where, wrap) => {
    expect(await certainIn(wrap(armoured("PRIVATE KEY", body)))).toMatchObject([{ secrets: body }]);
  });

  it.each([
    ["a certificate", armoured("CERTIFICATE", body)],
    ["an encrypted key", armoured("ENCRYPTED PRIVATE KEY", body)],
    ["a key with its middle left out", armoured("PRIVATE KEY", [noise(64), "..."])],
    ["a key that says it is an example", armoured("PRIVATE KEY", [`EXAMPLE${noise(57)}`, noise(64)])],
    ["a blank to fill in", armoured("PRIVATE KEY", ["X".repeat(64), "X".repeat(64)])],
    ["code that looks for the header", 'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parse(pem);'],
  ])("is not alarmed by %s", async (_what, text) => {
    expect(await certainIn(text)).toEqual([]);
  });
});

it("finds the shortest of tokens however far into a text it stands", async () => {
  const texts = Array.from({ length: 45 }, (_, offset) => `${"ab cd ".repeat(8).slice(0, offset)} ${awsKeyId}`);
  for (const text of texts) expect(await certainIn(text)).toMatchObject([{ secrets: [awsKeyId] }]);
});

it("finds a token at the end of a run that is too long to be read in one piece", async () => {
  expect(await certainIn(`${"a ".repeat(50)}${"a".repeat(147_426)}=${githubToken()} `)).toHaveLength(1);
});
