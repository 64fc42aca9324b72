import type { Finding, Review } from "@demur/engine";
import { draftBody, draftThread, type ReviewBody, type Style } from "./draft.js";
import { type Amendment, asForgeFailure, type Forge, type Posting } from "./forge.js";
import { isOurs, type Snapshot } from "./history.js";
import { blockersWithoutThread, hasNews, isOutOfDate, outgrownThreads, writtenSince } from "./news.js";
import { whatMoved } from "./pull.js";
import type { PullSession } from "./session.js";

/** Where a review goes. */
export interface PullPage extends Pick<PullSession, "pull" | "settings" | "mergeBase"> {
  forge: Pick<Forge, "readPull" | "post" | "amend">;
  style: Style;
  repository: Pick<PullSession["repository"], "readBytes">;
  read(): Promise<Snapshot>;
}

export interface Written {
  kind: "posted" | "edited";
  url?: string;
  draft: ReviewBody;
  /** The host's own, which went into the body. */
  notices: string[];
  warnings: string[];
}

export type Writing = Written | { kind: "unchanged" } | Extract<Posting, { kind: "superseded" | "overtaken" }>;

/**
 * Posts a new review if there is news, and otherwise edits our newest one, which notifies nobody.
 * With `remarks`, the review has something to say that its marker and findings do not show.
 */
export async function write(page: PullPage, review: Review, known: Snapshot, remarks: boolean): Promise<Writing> {
  const { forge, pull, settings, style } = page;
  const bare = [...blockersWithoutThread(review.findings, known), ...(await retag(page, review, known))];
  const isNewHere = ({ status, inheritedFrom }: Finding): boolean =>
    status === "new" || (status === "carried" && inheritedFrom !== undefined && review.scope.reason === "first-review");
  const advisory = review.findings.filter(
    (finding) => !finding.blocking && !finding.afterthought && isNewHere(finding),
  );
  const wanted = advisory.slice(0, settings.limits.comments).filter(({ thread }) => !thread);
  const threaded = [...bare, ...wanted].slice(0, style.maxThreads);
  if (threaded.length === 0 && !hasNews(review) && !isOutOfDate(review) && !remarks) return { kind: "unchanged" };

  const leftOver = bare.length - style.maxThreads;
  const draft = draftBody(review, { blocking: settings.block_on.severities, leftOver }, style);
  const newest = known.reviews.findLast((each) => isOurs(each, pull.subject));
  const editable = !hasNews(review) && newest?.editable && !newest.tampered ? newest : undefined;

  async function lookBack(): Promise<Posting | undefined> {
    const now = await page.read();
    const written = writtenSince(known, now, pull.subject);
    const own = written.find(({ body }) => body.includes(draft.marker));
    if (own) return { kind: "posted", url: own.url, notices: [], warnings: [] };
    const why = await whatMoved(forge, pull, now);
    if (why) return { kind: "superseded", why };
    return written.length > 0 ? { kind: "overtaken" } : undefined;
  }

  async function post(findings: readonly Finding[], onlyForThreads: boolean): Promise<Writing> {
    const posting = await forge.post({
      pull,
      requestsChanges: review.verdict === "request_changes" && settings.gate.request_changes,
      marker: draft.marker,
      body: draft.body,
      threads: findings.map((finding) => draftThread(finding, review, style)),
      onlyForThreads,
      patches: review.patches,
      readBytes: (side, path) => page.repository.readBytes(side === "before" ? page.mergeBase : pull.head, path),
      lookBack,
    });
    if (posting.kind === "needless") return edit(posting.notices);
    return posting.kind === "posted" ? { ...posting, draft } : posting;
  }

  async function edit(notices: string[]): Promise<Writing> {
    if (!editable || !(await amends(forge, { kind: "edit-review", review: editable, body: draft.body(notices) }))) {
      return post([], false);
    }
    return { kind: "edited", url: editable.url, draft, notices, warnings: [] };
  }

  return threaded.length > 0 ? post(threaded, editable !== undefined) : edit([]);
}

/**
 * Brings each outgrown tag up to date before the marker is written, since an edit in place leaves no earlier marker to
 * fall back on. Returns the findings for which that failed: they get a new thread.
 */
async function retag({ forge, style }: PullPage, review: Review, { threads }: Snapshot): Promise<Finding[]> {
  const failed: Finding[] = [];
  for (const { finding, thread } of outgrownThreads(review.findings, threads)) {
    const body = draftThread(finding, review, style).body(false);
    if (!thread.editable || !(await amends(forge, { kind: "edit-thread", thread, body }))) failed.push(finding);
  }
  return failed;
}

/** Whether the host took the amendment. */
async function amends(forge: Pick<Forge, "amend">, amendment: Amendment): Promise<boolean> {
  return (await forge.amend(amendment).catch(asForgeFailure)) === undefined;
}
