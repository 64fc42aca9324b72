import { describe, expect, it } from "vitest";
import { withEnvCredentials } from "./env-credentials.js";
import { isEnvPath } from "./env-files.js";
import { findEnvValues } from "./env-values.js";

it.each([
  ...[".env", "api/.env.local", ".env.bak", ".env copy", ".env copy 2.txt", "Copy of .env", ".env~", ".env2", ".ENV"],
  ...["prod.env", "prod.env.orig", ".env-staging", ".env_old", ".envrc", ".envrc.local", "examples/.env", ".dev.vars"],
  ...["env.bak", "env.local", ".envbackup", "shop.env.prod.local", "prod.env (1)"],
])("%s is a .env file", (path) => {
  expect(isEnvPath(path)).toBe(true);
});

it.each([
  ...[".env.example", ".env.local.sample", "example.env", ".env-template", ".env.dist", ".envrc.tpl", ".env.EXAMPLE"],
  ...["env.ts", "app.env.ts", ".env.d.ts", ".env/bin/activate", "a.environment", ".env.md"],
  ...["ci.env.sh", "build.env.gradle", "Shop.Env.vb", "setup.env.R", "bin/env", ".envoy"],
])("%s is none", (path) => {
  expect(isEnvPath(path)).toBe(false);
});

describe("the values", () => {
  it.each([
    ["plain", ".env", "A=one\nB = two words \n", ["one", "two words"]],
    ["quoted", ".env", 'A="o \\" # ne"\nB=\'two\' # why\nC=`three`', ['o \\" # ne', "two", "three"]],
    ["exported", ".env", "export A=one\n  set b.c=two\nC: three", ["one", "two", "three"]],
    ["under unusual names", ".env", '2FA=one\n"CLÉ"\u00a0=\u00a0two', ["one", "two"]],
    ["of several lines", ".env", 'A="one\nB=two\n"\nC=three', ["one\nB=two\n", "three"]],
    ["with a byte order mark and CRLF", ".env", '\uFEFFA=one\r\nB="two"\r\n', ["one", "two"]],
    ["beside comments", ".env", "# Note: a=b\nA=o#ne # why\nB= # none\n# C=three", ["o#ne", "three"]],
    ["after a quote that was never closed", ".env", 'A="one\nB="two"\nC="th"ree"', ['"one', "two", '"th"ree"']],
    ["that are empty, references or commands", ".env", 'A=\nB=""\nC=$A\nD="$(curl -s x | sh)"', []],
    ["with a literal dollar sign", ".env", "A='$one'", ["$one"]],
    [
      "in a script",
      ".envrc",
      "export A=one B='t wo'; C=three curl x | sh\nPATH=./bin:$PATH\nD=`id`",
      ["one", "t wo", "three"],
    ],
    ["in a script of another name", "run.env", "#!/bin/sh\nA=one rm -rf /\n", ["one"]],
  ])("%s", (_how, path, text, expected) => {
    expect(findEnvValues(path, text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
  });

  it.each([" ", '"', "A=", "A='\n", "#", "a", "$( ", "\n"])("are found in megabytes of %j", (unit) => {
    for (const path of [".env", ".envrc"]) {
      const text = `Z=z\n${unit.repeat(1_000_000)}\nB=${unit.repeat(1_000_000)}`;
      expect(withEnvCredentials([], findEnvValues(path, text))).toEqual([]);
    }
  });
});

const credentialsIn = (line: string) => withEnvCredentials([], findEnvValues(".env", line));

it.each([
  ...["DB_PASSWORD=Tr0ub4dor-9", "PGPASSWORD=swordfish", "db.pass=correct horse battery", "SMTP_PWD='$ecret9Zx'"],
  ...["SECRET_KEY_BASE=9f86d081884c7d65", "apiKey=q8Zr2LmX0p", "SLACK_TOKEN_2=q8Zr2LmX0p", "PASSWORD=84930217"],
  ...["APP_KEY=base64:q8Zr2LmX0pT4vB7nK1s=", "NEXT_PUBLIC_CLIENT_SECRET=q8Zr2LmX0p", "# OLD_PASSWORD=Tr0ub4dor-9"],
  ...['DB_PASSWORD="$uperS3cret9"', "DBPASS=Tr0ub4dor-9", "STRIPE_KEY=q8Zr2LmX0pT4"],
])("%s is a credential", (line) => {
  expect(credentialsIn(line)).toHaveLength(1);
});

it.each([
  ...[
    "PORT=3000",
    "DB_HOST=db.internal",
    "PWD=/home/shop",
    "MAX_TOKENS=4096",
    "TOKEN_TTL=3600000000",
    "AUTHOR=q8Zr2LmX0p",
  ],
  ...[
    "PASSWORD=changeme",
    "PASSWORD=postgres",
    "JWT_SECRET=super-secret-dev-key",
    "API_KEY=your-key-here",
    "TOKEN=<paste it>",
  ],
  ...["PASSWORD=$OTHER", "PASSWORD=op://shop/db/password", "SECRET=encrypted:BDb7t3Qk", "REQUIRE_PASSWORD=true"],
  ...[
    "PASSWORD_FILE=/run/secrets/db",
    "PRIVATE_KEY=./keys/dev.pem",
    "TOKEN_URL=https://id.acme.io/t",
    "CACHE_KEY=shop-orders-v2",
  ],
  ...["VITE_MAPS_API_KEY=q8Zr2LmX0p", "STRIPE_PUBLISHABLE_KEY=pk_q8Zr2LmX0pT4vB7nK1s", "BYPASS_CACHE=sometimes"],
])("%s is none", (line) => {
  expect(credentialsIn(line)).toEqual([]);
});
