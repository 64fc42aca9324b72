// A round would send a whole cluster again to settle one doubt. `verify` reads the doubt anyway, so it gets the code.
import type { Answer } from "@demur/retrieval";
import type { Place } from "@demur/scope";
import { askedNames } from "../../calls/rounds.js";
import type { Diff } from "../../change/diff.js";
import { Exhibit } from "../../excerpts/exhibit.js";
import { pathsOf } from "../../excerpts/notation.js";
import type { Notice } from "../../notices.js";
import type { PromptSources } from "../prompt-sources.js";
import type { Doubt } from "./doubts.js";
import { type EvidenceFinder, evidenceBytesOf } from "./evidence.js";

export interface Settling {
  places: Place[];
  /** The names that brought nothing. */
  unanswered: string[];
}

/** Fetches the code that passes named as settling their doubts. Only what can be shown of it counts against `max_kb`. */
export async function lookUpFor(
  doubts: readonly Doubt[],
  { diff, finder }: { diff: Diff; finder: EvidenceFinder },
  { retrieval, masker }: Pick<PromptSources, "retrieval" | "masker">,
): Promise<{ settling: Map<Doubt, Settling>; notices: Notice[] }> {
  const settling = new Map<Doubt, Settling>();
  // A blocker stands without evidence, so it comes after those that block only with it.
  const inOrder = doubts.toSorted((a, b) => Number(b.needsAnswer) - Number(a.needsAnswer));
  const ranked = inOrder.flatMap(({ settledBy, needsAnswer }) =>
    settledBy.map((name, index) => ({ name, rank: needsAnswer ? index : Number.MAX_SAFE_INTEGER })),
  );
  const all = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ name }) => name))];
  if (!retrieval?.mayAsk || all.length === 0) return { settling, notices: [] };

  const names = askedNames(all, masker);
  const paths = pathsOf(doubts.map(({ finding }) => finding));
  const answers = await retrieval.find(names, paths);
  const shown = new Exhibit(diff);
  const attached = new Set<Answer>();
  for (const doubt of inOrder) {
    const own = doubt.settledBy.flatMap((name) => answers.filter(({ request }) => request === name));
    const limit = Math.min(shown.bytes + evidenceBytesOf(doubt), retrieval.bytesLeft);
    const found = own.map((answer) => ({ answer, ...finder.inAnswer(doubt.finding, answer) }));
    // Each name first gets an equal share for its gist, so that a long definition crowds out no other.
    const gists = found.flatMap(({ answer, gist }, index) => {
      const taken = shown.add(gist, shown.bytes + (limit - shown.bytes) / (found.length - index));
      if (taken.length > 0) attached.add(answer);
      return taken;
    });
    const wholes = found.flatMap(({ answer, whole }) => (attached.has(answer) ? whole : []));
    const rest = shown.add(wholes, limit);
    const unanswered = found.flatMap(({ answer, whole }) => (whole.length === 0 ? answer.request : []));
    settling.set(doubt, { places: [...gists, ...rest], unanswered });
  }
  retrieval.bytesLeft -= shown.bytes;
  const counts = { attached: attached.size, dropped: all.length - names.length };
  return { settling, notices: [{ kind: "retrieval", pass: { name: "verify", paths }, names, ...counts }] };
}
