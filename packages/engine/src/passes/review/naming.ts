import type { Marker, StoredLead } from "@demur/marker";
import type { Place } from "@demur/scope";
import type { Outcome } from "../../calls/outcome.js";
import { namesIn } from "../../calls/reply-shape.js";
import type { DiffReader } from "../../change/diff-reader.js";
import { owedMatcher, type ScopedChange } from "../../change/scoped-change.js";
import { commentsCount } from "../../findings/anchors.js";
import type { Tracked } from "../../findings/tracked.js";
import type { ReviewPass } from "./pass.js";

/** Whether a file holds code that no review has yet held against the findings. With `verbatim`, comments count. */
export type IsNews = (path: string, verbatim: boolean) => boolean;

/** A push of comments and white space is no news, nor is what an amend only has a pass read again. */
export async function newsOf({ scope }: ScopedChange, marker: Marker | undefined, diffs: DiffReader): Promise<IsNews> {
  const followsPush = scope.reason === "since-last-review" || scope.reason === "history-rewritten";
  const push = followsPush && marker?.findings.length ? await diffs.since(marker.head) : undefined;
  if (!push || !marker) return () => true;
  const wasOwed = owedMatcher(marker);
  return (path, verbatim) => wasOwed(path) || push.editsCode(path, verbatim);
}

/**
 * By fingerprint, the code that was before each pass that named a finding in `bears_on`, in any of its rounds, or could not
 * be told of it.
 */
export function namedIn(
  outcomes: readonly Outcome<ReviewPass>[],
  earlier: readonly Tracked[],
  isNews: IsNews,
): Map<string, StoredLead[]> {
  const known = new Map(earlier.map(({ finding }) => [finding.fingerprint, finding]));
  const named = new Map<string, StoredLead[]>();
  for (const { pass, answers } of outcomes) {
    // A cross-examination reads what the reviews do, and they answer for the findings that it was not told of.
    const untold = (pass.name === "review" && pass.task.untold) || [];
    const ids = answers.flatMap(({ fields }) => [...namesIn(fields.bears_on), ...untold]);
    const findings = [...new Set(ids.flatMap((id) => known.get(id.toLowerCase()) ?? []))];
    for (const verbatim of new Set(findings.map(commentsCount))) {
      const leads = pass.shown.filter(({ path }) => isNews(path, verbatim)).map(asLead);
      for (const { fingerprint } of findings.filter((each) => leads.length > 0 && commentsCount(each) === verbatim)) {
        named.set(fingerprint, [...(named.get(fingerprint) ?? []), ...leads]);
      }
    }
  }
  return named;
}

export function asLead({ path, start, end }: Place): StoredLead {
  return { path, lines: { start, end } };
}
