// Format 1, as stored. Released versions must keep reading it: add optional fields, and change nothing else.
import * as z from "zod";
import type { Marker, Overflow, StoredFinding, Tag } from "./marker.js";

const count = z.int().nonnegative();
const usd = z.number().nonnegative();
const severity = z.enum(["blocker", "warning", "note"]);

/** Stops at the first bad item. `z.array` reports every one, which lets a small payload claim gigabytes. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.custom<unknown[]>(Array.isArray).transform((items, context) => {
    const read: T[] = [];
    for (const each of items) {
      const { success, data } = item.safeParse(each);
      if (!success) {
        context.addIssue("A list holds an item of the wrong shape.");
        return z.NEVER;
      }
      read.push(data);
    }
    return read;
  });
}

const subject = z.object({ repository: z.string(), id: z.string().optional(), pull: count });

const spend = z.object({
  totalUsd: usd,
  passes: listOf(z.object({ name: z.string(), usd, inputTokens: count, outputTokens: count })),
  raised: z.object({ usd, by: z.string() }).optional(),
});

const surroundings = z
  .object({
    symbol: z.string(),
    above: z.string(),
    below: z.string(),
    code: z.string().optional(),
    commentOnly: z.boolean().optional(),
    twin: z.boolean().optional(),
  })
  .optional();

const fixedBy = z.object({
  path: z.string(),
  line: count,
  start: count,
  end: count,
  hash: z.string(),
  exact: z.string().optional(),
  copies: count.optional(),
  surroundings,
});

const range = z.object({ start: count, end: count });
const ranges = listOf(range);

const otherPlace = range.extend({
  path: z.string(),
  hashes: listOf(z.string()),
  surroundings,
  vacated: z.boolean().optional(),
  message: z.string(),
});

const findingFields = z.object({
  fingerprint: z.string().regex(/^[0-9a-f]{16}$/),
  generation: count,
  source: z.string(),
  severity,
  state: z.enum(["open", "fixed", "dismissed"]),
  withdrawn: z.boolean().optional(),
  at: z.string().optional(),
  path: z.string(),
  start: count,
  end: count,
  hashes: listOf(z.string()),
  exact: listOf(z.string()).optional(),
  fileHash: z.string().optional(),
  copies: count.optional(),
  missing: z.enum(["file", "top", "bottom"]).optional(),
  awaitsRecheck: z.boolean().optional(),
  awaits: z.enum(["nearby", "resolved", "push"]).optional(),
  leads: listOf(
    z.object({ path: z.string(), lines: range.optional(), isDestination: z.boolean().optional() }),
  ).optional(),
  raisedAt: z.string().optional(),
  raisedOn: z.string().optional(),
  raisedAmong: surroundings,
  ownAt: z.string().optional(),
  upheldAt: z.string().optional(),
  surroundings,
  related: listOf(z.string()).optional(),
  fixedBy: fixedBy.optional(),
  fixedIn: z.string().optional(),
  accepted: z.object({ blocked: z.boolean(), definition: z.string() }).optional(),
  dismissal: z.object({ by: z.string(), reason: z.string().optional(), on: z.string().optional() }).optional(),
  verification: z.enum(["owed", "refuted"]).optional(),
  settledBy: listOf(z.string()).optional(),
  inheritedFrom: z.string().optional(),
  blocks: z.boolean().optional(),
  message: z.string(),
  saidAt: range.optional(),
  also: listOf(otherPlace).optional(),
  harm: z.string().optional(),
  secondReading: z
    .object({ status: z.enum(["confirmed", "unsure"]), reason: z.string(), severity: severity.optional() })
    .optional(),
  suggestion: z.string().optional(),
});

const finding: z.ZodType<StoredFinding> = findingFields.transform(({ withdrawn, ...fields }) =>
  withdrawn ? { ...fields, state: "withdrawn" } : fields,
);

/** Format 1 has three states. A withdrawn finding is an open one with a flag, which is the safe thing to mistake it for. */
export function inFormat(stored: StoredFinding): object {
  return stored.state === "withdrawn" ? { ...stored, state: "open", withdrawn: true } : stored;
}

export const markerFormat: z.ZodType<Marker> = z.object({
  subject,
  head: z.string().min(1),
  baseRef: z.string(),
  base: z.string(),
  mergeBase: z.string(),
  settings: z.string(),
  blocking: listOf(severity).optional(),
  // A rule that a later version adds must not make the marker unreadable.
  dismissalBy: z.enum(["anyone", "writers", "not-author"]).optional().catch(undefined),
  checksOnly: z.boolean().optional(),
  owed: z.union([z.literal("all"), listOf(z.string())]),
  unread: listOf(z.object({ path: z.string(), lines: ranges, removed: ranges.optional() })).optional(),
  waivers: listOf(z.object({ by: z.string(), files: count })).optional(),
  asked: listOf(z.string()).optional(),
  pushedBy: z.string().optional(),
  obeyed: count.optional(),
  spend,
  summary: z.object({ head: z.string(), parts: listOf(z.string()), partial: z.boolean().optional() }).optional(),
  findings: listOf(finding),
  pruned: z.boolean().optional(),
});

export const overflowFormat: z.ZodType<Overflow> = z.object({
  subject,
  spend,
  blockers: count,
  fingerprints: listOf(z.string()).optional(),
});

export const tagFormat: z.ZodType<Tag> = z.object({
  subject,
  head: z.string(),
  totalUsd: usd,
  finding,
  blockers: count.optional(),
});
