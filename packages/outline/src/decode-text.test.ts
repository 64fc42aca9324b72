import { expect, it } from "vitest";
import { decodeText } from "./decode-text.js";

const TEXT = "café 世界 🙂\r\n";

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["UTF-16 at an odd offset of its buffer", Buffer.from([0, ...Buffer.from(`\ufeff${TEXT}`, "utf16le")]).subarray(1)],
])("reads %s", (_encoding, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

it("replaces what does not decode, and leaves the rest unharmed", () => {
  expect(decodeText(Buffer.concat([Buffer.from("caf\xe9\n", "latin1"), Buffer.from(TEXT)]))).toBe(`caf\ufffd\n${TEXT}`);
});

it("guesses no encoding", () => {
  expect(decodeText(Buffer.from("ab", "utf16le"))).toBe("a\0b\0");
});
