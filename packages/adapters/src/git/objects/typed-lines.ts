/** Shells pass over NULs, so those do not end a stretch. */
const STRETCH = /[\0\t-\r -~]{6,}/g;
/** A command with an argument, a call, an assignment or a path. */
const CODE = /\w[ \t(=]|\w[|;&]\w|\.\//;
/** How unlikely one random byte is to be printable, and to be a line feed, in bits. */
const PRINTABLE_BITS = 1.35;
const LINE_FEED_BITS = 8;
/** Random data, of any length, holds such a stretch about once in a thousand files. */
const TELLING_BITS = 14;

/** Whether someone's lines stand among a file's bytes. "at an end" is a script with junk on one side only. */
export function typedLinesIn(bytes: Buffer): "none" | "inside" | "at an end" {
  let found: "none" | "inside" = "none";
  for (const { 0: stretch, index } of bytes.toString("latin1").matchAll(STRETCH)) {
    const atEnd = index === 0 || index + stretch.length === bytes.length;
    if (!atEnd && (found === "inside" || !stretch.includes("\n"))) continue;
    const text = stretch.replaceAll("\0", "");
    const feeds = text.length - text.replaceAll("\n", "").length;
    // The longer the file, the more places chance has for a stretch. It has only two for one at an end.
    const bits =
      (text.length - feeds) * PRINTABLE_BITS + feeds * LINE_FEED_BITS - (atEnd ? 1 : Math.log2(bytes.length));
    if (bits < TELLING_BITS || !CODE.test(text)) continue;
    // A table of strings can close a real binary, but its entries end in NULs.
    const edge =
      index === 0 ? stretch.slice(0, stretch.indexOf("\n") + 1) : stretch.slice(stretch.lastIndexOf("\0") + 1);
    if (atEnd && edge.includes("\n") && !edge.includes("\0")) return "at an end";
    found = "inside";
  }
  return found;
}

/** Whether single-byte lines stand behind a UTF-16 byte order mark, which makes them unreadable. */
export function hasFalseMark(bytes: Buffer): boolean {
  if (!/^(?:fffe|feff)/.test(bytes.toString("hex", 0, 2))) return false;
  // True UTF-16 has a NUL in every line break. Between those, a few Chinese characters can look like ASCII pairs.
  const stretches = bytes.toString("latin1").match(bytes.includes(0) ? /[\t-\r -~]{20,}/g : STRETCH) ?? [];
  // So does nearly all of kana and box drawing, with "0" or "%" as every other byte.
  return stretches.some((text) => text.includes("\n") && CODE.test(text) && !/([0%]).\1.\1.\1/s.test(text));
}
