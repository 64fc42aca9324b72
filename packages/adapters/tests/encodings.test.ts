import { expect, it } from "vitest";
import { blind, buggy, filler } from "../../engine/tests/kit/index.js";
import { ReviewedCheckout } from "./checkout.fixture.js";

const latin1 = (text: string) => Buffer.from(text, "latin1");

it("names each changed file that did not decode, and reads the rest of it", async () => {
  const checkout = new ReviewedCheckout({ "untouched.ts": latin1("// th\xe9\n") });
  const { notices, findings } = await checkout.push({
    "a.ts": latin1(`${buggy("alpha")}// caf\xe9\n`),
    "b.ts": latin1("// th\xe9 vert\n"),
    "clean.ts": "// café\n",
    "wide.ts": Buffer.from("\ufeff// café\n", "utf16le"),
  });
  expect(notices).toEqual([
    { kind: "undecodable", routine: true, text: expect.stringMatching(/not valid UTF-8.* in a\.ts, b\.ts\./) },
  ]);
  expect(findings).toMatchObject([{ path: "a.ts", start: 3 }]);
});

it("blocks a script that hides behind a false UTF-16 mark until the mark goes, but no true UTF-16", async () => {
  const script = '\nset -e\neval "$1"\n';
  const prose = Buffer.from(
    "\ufeff上用来看是的有在大学生用他们\nこんにちはせかいこんにちは《いろは\nrun(now);\n",
    "utf16le",
  );
  const checkout = new ReviewedCheckout();
  const { findings } = await checkout.push({
    install: latin1(`\xff\xfe${script}`),
    "little.txt": prose,
    "big.txt": Buffer.from(prose).swap16(),
  });
  expect(findings).toMatchObject([{ path: "install", source: "false-mark", blocking: true }]);
  expect((await checkout.push({ install: script })).verdict).toBe("approve");
});

const TEXT = '// €\nspend("café");\n';

// Each hash is what release 0.1.0 stored for the second line of that very file.
it.each([
  ["Latin-1", latin1('// \x80\nspend("caf\xe9");\n'), "fuV8hhVxTe"],
  ["UTF-8 beside Latin-1", Buffer.concat([latin1("// \xe9\n"), Buffer.from('spend("café");\n')]), "fktVtLpAGf"],
  ["UTF-16 with no mark", Buffer.from(TEXT, "utf16le"), "fuV8hhVxTe"],
  ["big-endian UTF-16 with no mark", Buffer.from(TEXT, "utf16le").swap16(), "fuV8hhVxTe"],
  ["UTF-32", Buffer.from(Uint32Array.from(`\ufeff${TEXT}`, (char) => char.codePointAt(0)).buffer), "fuV8hhVxTe"],
])(
  "keeps a finding that the release stored on a line in %s, once its commit is gone",
  async (_encoding, bytes, hash) => {
    const checkout = new ReviewedCheckout();
    const first = await checkout.push({ "a.ts": buggy("alpha") });
    const [{ fingerprint, generation, source, severity, state, path, message }] = first.marker.findings;
    // Only the fields that the release had.
    const findings = [
      { fingerprint, generation, source, severity, state, path, message, start: 2, end: 2, hashes: [hash] },
    ];
    checkout.page.publish({ ...first, marker: { ...first.marker, head: "f".repeat(40), findings } });
    checkout.script = blind;
    for (const files of [{ "a.ts": bytes }, { "b.ts": filler("b", 3) }]) {
      expect((await checkout.push(files)).findings).toMatchObject([{ status: "carried", path: "a.ts", start: 2 }]);
    }
  },
);
