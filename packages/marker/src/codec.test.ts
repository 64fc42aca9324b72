import { createHash } from "node:crypto";
import { brotliCompressSync, constants } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { aFinding, aMarker, subject } from "./builders.fixture.js";
import { decodeMarker, decodeTag, encodeMarker, encodeTag } from "./codec.js";
import { open } from "./envelope.js";
import stored from "./format-1.json" with { type: "json" };

const seeded = { seed: 20261225, numRuns: 200 };
const anyText = fc.string({ unit: "binary" });

/** A payload that gets past the checksum, whatever it holds. */
function sealed(packed) {
  const checksum = createHash("sha256").update(packed).digest().subarray(0, 4);
  return `<!-- demur:state:v1 ${Buffer.concat([checksum, packed]).toString("base64url")} -->`;
}
const packed = (content) => brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });

describe("format 1, as released", () => {
  it("opens a stored marker, overflow marker and tag whole", () => {
    expect(decodeMarker(stored.marker.text)).toEqual({ kind: "found", marker: stored.marker.value });
    expect(decodeMarker(stored.overflow.text)).toEqual({ kind: "overflow", overflow: stored.overflow.value });
    expect(decodeTag(stored.tag.text)).toEqual(stored.tag.value);
  });
});

describe("a marker", () => {
  it("stores a withdrawn finding as an open one with a flag, which is all that format 1 has", () => {
    const marker = aMarker({ findings: [aFinding(1, { state: "withdrawn" })] });
    const text = encodeMarker(marker);
    expect(decodeMarker(text).marker).toEqual(marker);
    expect(open("state", text).value.findings).toMatchObject([{ state: "open", withdrawn: true }]);
  });

  it("round-trips any text, after any prose, as one inert comment", () => {
    const finding = fc.record({ path: anyText, message: anyText, harm: anyText, start: fc.nat() });
    fc.assert(
      fc.property(fc.array(finding), fc.array(anyText), anyText, (findings, owed, prose) => {
        const marker = aMarker({ owed, findings: findings.map((fields, id) => aFinding(id, fields)) });
        const text = encodeMarker(marker);
        expect(text).toMatch(/^<!-- demur:state:v1 [\w-]+ -->$/);
        expect(decodeMarker(`${prose}\n\n${text}\r\n`)).toEqual({ kind: "found", marker });
      }),
      seeded,
    );
  });

  it("is read only from the end of a body", () => {
    const [quoted, real] = [aMarker({ head: "quoted" }), aMarker({ head: "real" })].map(encodeMarker);
    expect(decodeMarker(`${quoted}\n${real}`).marker.head).toBe("real");
    expect(decodeMarker(`${quoted} and more`).kind).toBe("malformed");
    expect(decodeMarker("Looks good.").kind).toBe("absent");
  });

  it("is not mistaken for a tag, nor a tag for it", () => {
    expect(decodeTag(encodeMarker(aMarker()))).toBeUndefined();
    expect(decodeMarker(encodeTag({ subject, head: "a", totalUsd: 0, finding: aFinding(1) })).kind).toBe("absent");
  });

  it("is malformed in a newer format", () => {
    expect(decodeMarker(stored.marker.text.replace(":v1 ", ":v2 "))).toMatchObject({ kind: "malformed" });
  });

  it("never turns into different state when one character changes", () => {
    const { text, value } = stored.marker;
    for (let at = 0; at < text.length; at++) {
      const decoded = decodeMarker(`${text.slice(0, at)}${text[at] === "A" ? "B" : "A"}${text.slice(at + 1)}`);
      expect(decoded.marker ?? value).toEqual(value);
    }
  });
});

describe("decoding hostile input", () => {
  it("finds no state in any bytes, and never throws", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 300 }), fc.json(), anyText, (bytes, json, text) => {
        const bodies = [sealed(bytes), sealed(packed(bytes)), sealed(packed(json)), `<!-- demur:state:${text}`];
        expect(bodies.map((body) => decodeMarker(body).kind)).toEqual(bodies.map(() => "malformed"));
        expect(bodies.map((body) => decodeTag(body.replace("state", "finding")))).toEqual(bodies.map(() => undefined));
      }),
      seeded,
    );
  });

  it("stops inflating at its bound, even for a marker that is otherwise valid", () => {
    const padded = (bytes) => sealed(packed(JSON.stringify(aMarker()) + " ".repeat(bytes)));
    expect(decodeMarker(padded(1_000)).kind).toBe("found");
    expect(decodeMarker(padded(40_000_000)).kind).toBe("malformed");
  });

  it.each([
    ["deep nesting", sealed(packed(`${"[".repeat(200_000)}${"]".repeat(200_000)}`))],
    ["a million bad findings", sealed(packed(JSON.stringify(aMarker({ findings: Array(1e6).fill(0) }))))],
    ["many openings", "<!-- demur:state:v1 ".repeat(200_000)],
    ["a long unclosed payload", `<!-- demur:state:v1 ${"-".repeat(4_000_000)}`],
  ])("refuses %s", (_what, body) => {
    expect(decodeMarker(body).kind).toBe("malformed");
  });
});
