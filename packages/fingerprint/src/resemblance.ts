import type { Anchor } from "./anchor.js";
import type { Copy } from "./copies.js";
import { hashLines } from "./line-hash.js";
import { hasMostOf, isWithin, likenessOf } from "./surroundings.js";
import { squash } from "./text.js";

/** What speaks for a copy being an anchor's own code, and no look-alike. */
export interface Resemblance {
  /** It is in a definition of the same name, or at the top level like the anchor. True if that was never recorded. */
  sameDefinition: boolean;
  /** How many characters of the code next to it are as they were. */
  shared: number;
  /** So much of that code is the same that it was plainly moved or copied as a piece. */
  sameNeighbours: boolean;
  /** It is too long to turn up twice by chance. */
  long: boolean;
}

const LONG_LINE = 24;
const LONG_PIECE = 40;

export function resemblanceOf({ path, hashes, surroundings }: Anchor, copy: Copy): Resemblance {
  const { file } = copy;
  const { shared = 0, whole = false } = surroundings ? likenessOf(file, copy, surroundings) : {};
  // A comment that came along tells as much as code does.
  const isAsWritten = hashes.includes(hashLines(file.path, file.slice(copy)));
  const sameDefinition = !surroundings || isWithin(file.symbolAt(copy.start), surroundings.symbol);
  const isCopiedDefinition =
    sameDefinition && file.path !== path && surroundings && hasMostOf(file, copy, surroundings);
  return {
    sameDefinition,
    shared,
    sameNeighbours: shared >= LONG_PIECE || (whole && shared > 0) || isCopiedDefinition === true,
    long: squash(file.slice(copy, isAsWritten ? file.lines : file.uncommented).join("")).length >= LONG_LINE,
  };
}
