import fc from "fast-check";
import { expect, it } from "vitest";
import { createMasker } from "./masker.js";
import { armoured, githubToken, noise } from "./samples.fixture.js";

const KEY = `k/${noise(30)}+=`;

it("masks our own key wherever it stands", () => {
  expect(createMasker([` ${KEY}\n`]).mask(`${KEY} is wrong: x${KEY}x`)).toBe("[masked] is wrong: x[masked]x");
});

it("masks our own key when it is encoded", () => {
  const masker = createMasker([KEY]);
  expect(masker.mask(`?key=${encodeURIComponent(KEY)}&a`)).toBe("?key=[masked]&a");
  expect(masker.mask(btoa(KEY))).toBe("[masked]");
});

it.each(["u:", "us:", "use:"])("masks our own key inside the base64 of a login that starts %s", (user) => {
  expect(createMasker([KEY]).mask(btoa(`${user}${KEY}\n`))).toMatch(/^.{0,8}\[masked\].{0,8}$/);
});

it("ignores values too short to be secrets", () => {
  expect(createMasker(["", "x", "ollama"]).mask("x = ollama; b2xsYW1h")).toBe("x = ollama; b2xsYW1h");
});

it("masks what it has learnt in any later text, and leaves the code around it", async () => {
  const masker = createMasker([]);
  await masker.learn(`const token = "${githubToken()}";`);
  expect(masker.mask(`use ${githubToken()}\r\nnot process.env.GITHUB_TOKEN`)).toBe(
    "use [masked]\r\nnot process.env.GITHUB_TOKEN",
  );
});

it("masks the part of a private key that a prompt shows, with a number before each line", async () => {
  const lines = [noise(64, "a"), noise(64, "b"), `${noise(10)}==`];
  const masker = createMasker([]);
  await masker.learn(armoured("PRIVATE KEY", lines));
  expect(masker.mask(`3 +${lines[1]}\n4 +${lines[2]}\n`)).toBe("3 +[masked]\n4 +[masked]\n");
});

it("masks a key of which only the beginning was seen", async () => {
  const masker = createMasker([]);
  await masker.learn(`-----BEGIN PRIVATE KEY-----\n${noise(64)}\nreturn parse(pem);`);
  expect(masker.mask(`${noise(64)}\nreturn parse(pem);`)).toBe("[masked]\nreturn parse(pem);");
});

it("masks a password that is a plain word only where it is a password", async () => {
  const text = "connect('amqp://app:warehouse@mq.acme.io'); const warehouse = 1;";
  const masker = createMasker([]);
  await masker.learn(text);
  expect(masker.mask(text)).toBe("connect('amqp://app:[masked]@mq.acme.io'); const warehouse = 1;");
});

it("masks thousands of credentials", async () => {
  const text = Array.from({ length: 3000 }, (_, i) => githubToken(`${i}`)).join("\n");
  const masker = createMasker([]);
  await masker.learn(text);
  expect(new Set(masker.mask(text).split("\n"))).toEqual(new Set(["[masked]"]));
});

it("leaves no secret and loses no line, however secrets overlap", () => {
  const secret = fc.string({ unit: fc.constantFrom("0", "1"), minLength: 8, maxLength: 200, size: "max" });
  const filler = fc.string({ unit: fc.constantFrom("0", "1", "\n", "é") });
  fc.assert(
    fc.property(fc.array(fc.tuple(secret, filler), { minLength: 1 }), (parts) => {
      const text = parts.flat().join("");
      const masked = createMasker(parts.map(([value]) => value)).mask(text);
      for (const [value] of parts) expect(masked).not.toContain(value);
      expect(masked.replace(/[^\né]/g, "")).toBe(text.replace(/[^\né]/g, ""));
    }),
    { seed: 1 },
  );
});

it("masks a password in a URL that is built on a stock word", () => {
  expect(createMasker([]).mask("postgres://bob:s3cr3tPw99@db.acme.io/x")).toBe("postgres://bob:[masked]@db.acme.io/x");
});
