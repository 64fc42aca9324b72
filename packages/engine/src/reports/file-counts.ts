import type { Coverage, Review } from "../result.js";
import { count } from "../wording.js";

/** What became of each of the change's files, in numbers that add up: "4 files: 1 read now, 2 read earlier, 1 skipped". */
export function filesPhrase({ files, coverage, waived, models, notices }: Review): string {
  const { total, reverted, skipped } = files;
  if (total === 0) return "No changes to review";
  const unlisted = new Set(reverted);
  const now = coverage.reviewed.filter((path) => !unlisted.has(path)).length;
  const unread = coverage.owed.filter(({ path }) => !unlisted.has(path)).length;
  const rest = total - now - unread - skipped.length;
  // A waiver does not record its files, so later pushes may have edited or removed some of them.
  const accepted = Math.min(waived, rest);
  const earlier = rest - accepted;
  const hasNoModel =
    models.length === 0 && (coverage.reviewed.length > 0 || notices.some(({ kind }) => kind === "no-model"));
  const read = hasNoModel ? "checked" : "read";
  const shares = Object.entries({
    [earlier > 0 ? `${read} now` : read]: now,
    [`${read} earlier`]: earlier,
    skipped: skipped.length,
    "accepted unread": accepted,
    "not yet read": unread,
  }).filter(([, amount]) => amount > 0);
  const all = count(total, "file");
  if (shares.length === 1) return `${all} ${shares[0]?.[0]}`;
  return `${all}: ${shares.map(([label, amount]) => `${amount.toLocaleString("en-US")} ${label}`).join(", ")}`;
}

/** Those that are excused have no reason of their own, as the warning at the top of a report gives it. */
export function owedFiles({ coverage: { owed }, excused }: Review): Coverage["owed"] {
  return excused ? owed.map(({ path }) => ({ path, reason: "" })) : owed;
}

/** Those that this run passed over, waived ones among them, and those of the change that it had no cause to look at. */
export function skippedFiles({ files, coverage }: Review): Coverage["skipped"] {
  return [...new Map([...coverage.skipped, ...files.skipped].map((file) => [file.path, file])).values()];
}
