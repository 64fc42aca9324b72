import { isOpen, type Review } from "@demur/engine";
import { flawIn } from "./model.js";
import type { Block, Rendering } from "./render.js";
import { IGNORED_FOLDER } from "./tree.js";

/** What the simulation's own records say of a run. */
export interface Truth {
  head: Rendering;
  undismissed: readonly Block[];
  changed: readonly string[];
  unread: readonly string[];
  /** The model was honest, and every call was answered. */
  trustworthy: boolean;
}

export interface Check {
  name: "never forgets" | "reads everything" | "can be satisfied";
  /** Whether this run is one that the check says anything about. */
  applies(truth: Truth): boolean;
  /** What is wrong with such a run, if anything. */
  fault(review: Review, truth: Truth): string | undefined;
}

export const CHECKS: readonly Check[] = [
  {
    name: "never forgets",
    applies: ({ undismissed }) => undismissed.length > 0,
    // The verdict alone would let one open blocker cover for another that was lost.
    fault({ verdict, findings }: Review, { head, undismissed }: Truth): string | undefined {
      const open = findings.filter((finding) => isOpen(finding) && finding.blocking);
      const isHeld = ({ code, file, start, end }: Block): boolean =>
        open.some(
          (at) => flawIn(at.message) === code.flaw && at.path === file.path && at.start <= end && start <= at.end,
        );
      const held = new Set(head.blocks.filter(isHeld).map(({ code }) => code.flaw));
      const lost = undismissed.find(({ code }) => verdict !== "request_changes" || !held.has(code.flaw));
      return lost && `${verdict}, and no open blocker is on flaw ${lost.code.flaw} at ${lost.file.path}:${lost.start}`;
    },
  },
  {
    name: "reads everything",
    applies: ({ changed }) => changed.length > 0,
    // Blocked or not, a run that owes nothing claims that the whole change has been read.
    fault: ({ verdict, coverage }, { unread }) =>
      unread.length > 0 && (verdict === "approve" || coverage.owed.length === 0)
        ? `${verdict} with ${coverage.owed.length} owed, but no pass was shown: ${unread[0]}`
        : undefined,
  },
  {
    name: "can be satisfied",
    // A finding in an ignored file is for a person to clear, as no model may read it.
    applies: ({ head, trustworthy }) =>
      trustworthy &&
      head.blocks.every(({ code }) => code.flaw === undefined) &&
      head.files.every(({ path }) => !path.startsWith(IGNORED_FOLDER)),
    fault: ({ verdict }) => (verdict === "approve" ? undefined : `${verdict}, though no flaw is left`),
  },
];
