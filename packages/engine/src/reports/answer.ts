import { linesOf } from "@demur/scope";
import { MODEL_SOURCE } from "../findings/sighting.js";
import type { Settings } from "../settings/schema.js";
import { clip } from "../wording.js";
import { codeBlock, prose } from "./markdown-text.js";

/** Escaping can make a character twelve bytes, and this many still fit any host's comment. */
const LONGEST_ANSWER = 4000;

const WHO_RESOLVES: Record<Settings["dismissal"]["by"], string> = {
  anyone: "resolve this thread and say why in a reply",
  writers: "have someone with write access resolve this thread and say why in a reply",
  "not-author": "have someone other than the author resolve this thread and say why in a reply",
};

const TO_KEEP_AWAY =
  " A rule in `REVIEW.md` can keep a false alarm from returning: after the merge, `demur learn` drafts one from a maintainer's reason.";

/** A model's reply in a thread. Its paragraphs, list items and fenced code are kept, and nothing else has any effect. */
export function renderAnswer(untrusted: string): string {
  // Even pieces are prose, odd ones are what stood between two fences.
  const pieces = clip(untrusted.trim(), LONGEST_ANSWER).split(/^ {0,3}```.*\n?/m);
  const blocks = pieces.flatMap((piece, index) =>
    index % 2 === 1 ? [codeBlock(linesOf(piece))] : piece.split(/\n\s*\n|\n(?=[-*] )/).map(paragraphOf),
  );
  return blocks.filter(Boolean).join("\n\n");
}

function paragraphOf(text: string): string {
  const item = /^\s*[-*] /.exec(text)?.[0] ?? "";
  return (item && "- ") + prose(text.slice(item.length), { length: LONGEST_ANSWER });
}

/** What follows an answer that concedes a finding from `source`. No guideline has a say in a built-in check. */
export function dismissalAdvice(by: Settings["dismissal"]["by"], source: string): string {
  return `<sub>To dismiss this finding, ${WHO_RESOLVES[by]}.${source === MODEL_SOURCE ? TO_KEEP_AWAY : ""}</sub>`;
}
