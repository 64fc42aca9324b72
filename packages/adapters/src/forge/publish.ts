import { type HostNotice, joinRuns, type Review, type ReviewRequest } from "@demur/engine";
import { encodeMarker } from "@demur/marker";
import { asForgeFailure, ForgeFailure } from "./forge.js";
import { lastMarker, type Snapshot } from "./history.js";
import { recordsTheSame, threadsOutrun, writtenSince } from "./news.js";
import { whatMoved } from "./pull.js";
import { tidy } from "./tidy.js";
import { type PullPage, type Written, write } from "./write.js";

/** Two runs that keep writing over each other have to stop somewhere. */
const MAX_WRITES = 3;

export type Publication = { review: Review } & (
  | { kind: Written["kind"] | "unchanged"; url?: string; notices: HostNotice[]; warnings: string[]; latest: Snapshot }
  | { kind: "superseded"; why: string }
  | { kind: "overtaken" }
);

/**
 * Writes the review, and tidies the page. Reading and writing are two requests, and a host has no lock: so the page is
 * read again afterwards, and whatever another run or a person did in between is joined and written in turn.
 */
export async function publish(
  page: PullPage,
  concluded: { review: Review; snapshot: Snapshot; remarks: boolean },
  request: Pick<ReviewRequest, "settings" | "secrets">,
): Promise<Publication> {
  let { review, snapshot } = concluded;
  let last: Written | undefined;
  let posted = false;
  for (let count = 1; ; count++) {
    const writing = await write(page, review, snapshot, concluded.remarks);
    if (writing.kind === "superseded") return { ...writing, review };
    if (writing.kind === "unchanged") break;
    const written = writing.kind === "overtaken" ? undefined : writing;
    last = written ?? last;
    posted ||= writing.kind === "posted";

    const before = snapshot;
    const now = await page.read().catch(asForgeFailure);
    if (now instanceof ForgeFailure) {
      if (!written) throw now;
      // The review is there. A run that wrote at the same moment has its own result, and its threads keep its findings.
      written.warnings.push(now.message);
      break;
    }
    snapshot = now;
    const changed = writtenSince(before, snapshot, page.pull.subject);
    const theirs = changed.filter(({ body }) => !written || !body.includes(written.draft.marker));
    if (written && theirs.length === 0 && !threadsOutrun(review, before, snapshot)) break;
    if (await whatMoved(page.forge, page.pull, snapshot)) return { kind: "overtaken", review };

    const own = { body: encodeMarker(review.marker), tampered: false };
    const readings = { before: { ...before, reviews: [own] }, now: { ...snapshot, reviews: [own, ...theirs] } };
    // After our first write, whoever writes has read what we spent.
    const unrecordedUsd = count === 1 && theirs.length > 0 ? review.spend.runUsd : 0;
    const joined = { ...(await joinRuns(review, { ...readings, unrecordedUsd }, request)), stateChanged: true };
    // Two runs that have joined each other agree, and would otherwise each take the other's joining for news.
    if (written && recordsTheSame(joined.marker, lastMarker(snapshot, page.pull.subject))) {
      review = joined;
      break;
    }
    if (count === MAX_WRITES) return { kind: "overtaken", review };
    // What the page says now is whatever stands last on it.
    review = changed.at(-1) === theirs.at(-1) ? joined : { ...joined, previousVerdict: review.verdict };
  }

  const { notices, warnings } = await tidy(page, review, snapshot, last, concluded.snapshot.reviews);
  return {
    kind: posted ? "posted" : (last?.kind ?? "unchanged"),
    review,
    url: last?.url,
    notices: [...(last?.draft.notices ?? []), ...(last?.notices ?? []), ...notices],
    warnings: [...(last?.warnings ?? []), ...warnings],
    latest: snapshot,
  };
}
