import type { CheckedFile, CheckMatch } from "./check.js";

/** Honouring such a mark turns code into nonsense that any model would approve, while a shell still runs it. */
export function checkFalseMark({ patch: { path, falseMark } }: CheckedFile): CheckMatch[] {
  if (!falseMark) return [];
  return [
    {
      check: "false-mark",
      path,
      start: 1,
      end: 1,
      severity: "blocker",
      message: "The file opens with a UTF-16 byte order mark, but holds lines that are not UTF-16",
      harm: "Editors and this review show those lines as nonsense, yet a shell would run them. Save the file in one encoding.",
    },
  ];
}
