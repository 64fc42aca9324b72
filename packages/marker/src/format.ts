// Format 1, as stored. Released versions must keep reading it: add optional fields, and change nothing else.
import * as z from "zod";
import { SEVERITIES } from "./severity.js";

const count = z.int().nonnegative();
const usd = z.number().nonnegative();
const severity = z.enum(SEVERITIES);
const range = z.object({ start: count, end: count });

/** `z.object`, whose own type would keep the comments on fields out of the published declarations. */
const record: <Shape extends z.ZodRawShape>(shape: Shape) => z.ZodObject<Shape> = z.object;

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

const subject = record({
  /** `owner/name`, compared without regard to letter case. */
  repository: z.string(),
  /** The host's id for the repository, which outlasts its name. Where both sides have one, it decides. */
  id: z.string().optional(),
  pull: count,
});

/** What a marker or tag belongs to. One copied from elsewhere is not believed. */
export type Subject = z.output<typeof subject>;

/** What tells a finding's lines from equal ones elsewhere. */
const surroundings = record({
  /** The definition around them, or "" at the top level. */
  symbol: z.string(),
  /** Two characters for each line of code before them and after them in that definition, nearest first. */
  above: z.string(),
  below: z.string(),
  /** The hash of the lines without their comments. Only findings that have no `exact` hashes may have it. */
  code: z.string().optional(),
  /** The lines hold nothing but comments. */
  commentOnly: z.boolean().optional(),
  /** One of the lines that `above` and `below` stand for is the same as their first. */
  twin: z.boolean().optional(),
});

const fixedBy = record({
  path: z.string(),
  /** The quoted line. `start` and `end` span what was added along with it, or the gap that its removal left. */
  line: count,
  ...range.shape,
  /** Of those lines, as a finding's `hashes` and `exact` are of its own. */
  hash: z.string(),
  exact: z.string().optional(),
  /** Present if the fix was to remove them: how often they stand in the file anyway. One more undoes it. */
  copies: count.optional(),
  surroundings: surroundings.optional(),
});

/** The lines, outside those that a finding cites, that fixed it. */
export type FixedBy = z.output<typeof fixedBy>;

const accepted = record({
  blocked: z.boolean(),
  /** The hash of the definition around it, without comments. */
  definition: z.string(),
});

/** What a person accepted by dismissing a finding. Its lines, as they were then, are in the finding's `hashes`. */
export type Accepted = z.output<typeof accepted>;

const lead = record({
  path: z.string(),
  lines: range.optional(),
  /** The finding's own lines may have gone there. */
  isDestination: z.boolean().optional(),
});

/** Code that a recheck is to be shown. Without `lines`, a file that a person named. */
export type StoredLead = z.output<typeof lead>;

const otherPlace = record({
  ...range.shape,
  path: z.string(),
  hashes: listOf(z.string()),
  surroundings: surroundings.optional(),
  /** Its lines were edited or removed. The range is what took their place. */
  vacated: z.boolean().optional(),
  message: z.string(),
});

/** A further place at which a finding's defect was reported. */
export type OtherPlace = z.output<typeof otherPlace>;

const secondReading = record({
  status: z.enum(["confirmed", "unsure"]),
  reason: z.string(),
  /** A lower one than the finding's, which changes nothing. */
  severity: severity.optional(),
});

/** What `verify` said of a finding that it left standing. */
export type SecondReading = z.output<typeof secondReading>;

const findingFields = record({
  fingerprint: z.string().regex(/^[0-9a-f]{16}$/),
  /** Goes up each time a fixed finding returns, so that resolving its old thread does not dismiss it. */
  generation: count,
  /** "model", or the name of the built-in check that raised it. */
  source: z.string(),
  severity,
  state: z.enum(["open", "fixed", "dismissed"]),
  withdrawn: z.boolean().optional(),
  /** The commit that its lines refer to, if that is not the marker's head. */
  at: z.string().optional(),
  path: z.string(),
  ...range.shape,
  /** Hashes of the cited lines, in each form in which the defect was seen, newest first. */
  hashes: listOf(z.string()),
  /** For each of those, the hash of the code alone, with white space where that has meaning. "" where none is known. */
  exact: listOf(z.string()).optional(),
  /** A digest of its file's code, which tells whether that was edited. */
  fileHash: z.string().optional(),
  /** Once its lines are edited or removed: how many others like them there were anyway. */
  copies: count.optional(),
  /** It is about something missing: the whole file, or lines before its first or after its last. */
  missing: z.enum(["file", "top", "bottom"]).optional(),
  /** Its lines were edited or removed, and no model has said since where the defect is. */
  awaitsRecheck: z.boolean().optional(),
  /**
   * A recheck is still due: for an edit of other code ("nearby"), or for one of its lines that came with a dismissal
   * ("resolved"). With "push" none is, although `awaitsRecheck` is set.
   */
  awaits: z.enum(["nearby", "resolved", "push"]).optional(),
  leads: listOf(lead).optional(),
  /** The commit at which it was raised, and the merge base then. A fix must be newer. */
  raisedAt: z.string().optional(),
  raisedOn: z.string().optional(),
  /** Its surroundings then, if it has others by now. */
  raisedAmong: surroundings.optional(),
  /** The merge base against which its lines were the change's own, if they were. */
  ownAt: z.string().optional(),
  /** The last commit at which a model looked at it again, and did not find it fixed. */
  upheldAt: z.string().optional(),
  surroundings: surroundings.optional(),
  /** Format 1 has this, and nothing depends on it. */
  related: listOf(z.string()).optional(),
  fixedBy: fixedBy.optional(),
  /** The commit at which it was found fixed. */
  fixedIn: z.string().optional(),
  accepted: accepted.optional(),
  /** Who dismissed it and why, where there is no thread to say so. `on` is the pull request where they did, as "#7". */
  dismissal: z.object({ by: z.string(), reason: z.string().optional(), on: z.string().optional() }).optional(),
  /** "owed": it may block, and `verify` has yet to say. "refuted": it was withdrawn once `verify` did. */
  verification: z.enum(["owed", "refuted"]).optional(),
  /** While that is owed, the names of the code that would settle it. Kept only while there is room. */
  settledBy: listOf(z.string()).optional(),
  /** Where it was raised, if that was not here: a closed pull request, an earlier token's review or another branch. */
  inheritedFrom: z.string().optional(),
  /** Whether it blocks, where its path makes that differ from what its severity says. */
  blocks: z.boolean().optional(),
  message: z.string(),
  /** Its lines when a model wrote `message`, if that holds a number, which may be one of them. */
  saidAt: range.optional(),
  also: listOf(otherPlace).optional(),
  /** Both are kept only while there is room. */
  harm: z.string().optional(),
  secondReading: secondReading.optional(),
  /** A replacement for the cited lines as they stand. Kept only while there is room. */
  suggestion: z.string().optional(),
});

/** A finding, as much of it as the next run needs. */
export interface StoredFinding extends Omit<z.output<typeof findingFields>, "state" | "withdrawn"> {
  /** "withdrawn": its lines have become the merge base's. */
  state: "open" | "fixed" | "dismissed" | "withdrawn";
}

const finding: z.ZodType<StoredFinding> = findingFields.transform(({ withdrawn, ...fields }) =>
  withdrawn ? { ...fields, state: "withdrawn" } : fields,
);

/** Format 1 has three states. A withdrawn finding is an open one with a flag, which is the safe thing to mistake it for. */
export function inFormat(stored: StoredFinding): object {
  return stored.state === "withdrawn" ? { ...stored, state: "open", withdrawn: true } : stored;
}

const passSpend = z.object({ name: z.string(), usd, inputTokens: count, outputTokens: count });

const spend = record({
  /** Over all runs on the pull request. */
  totalUsd: usd,
  /** The newest run's passes. */
  passes: listOf(passSpend),
  /** A cap that a person set for this pull request. */
  raised: z.object({ usd, by: z.string() }).optional(),
});

export type PassSpend = z.output<typeof passSpend>;
export type Spend = z.output<typeof spend>;

const unreadParts = record({
  path: z.string(),
  /** At the reviewed head. */
  lines: listOf(range),
  /** Removed lines, at the merge base. When absent, all that were removed among `lines`. */
  removed: listOf(range).optional(),
});

/** Of a large file that was read in part, the parts that were not. */
export type UnreadParts = z.output<typeof unreadParts>;

const summary = record({
  /** The commit that it describes. */
  head: z.string(),
  /** A sentence or two from each pass. */
  parts: listOf(z.string()),
  /** Some of the change is not described. */
  partial: z.boolean().optional(),
});

/** What the change does, in the words of the last review that read all of it. */
export type Summary = z.output<typeof summary>;

export const markerFormat = record({
  subject,
  head: z.string().min(1),
  /** The base branch's name, or "" when the base is a bare commit. */
  baseRef: z.string(),
  base: z.string(),
  mergeBase: z.string(),
  /** A digest of the settings that decide what gets read. */
  settings: z.string(),
  /** The severities that blocked, which tell what verdict was given. */
  blocking: listOf(severity).optional(),
  /** Who could dismiss a finding. A rule that a later version adds must not make the marker unreadable. */
  dismissalBy: z.enum(["anyone", "writers", "not-author"]).optional().catch(undefined),
  /** No model was configured, so only the built-in checks read the change. */
  checksOnly: z.boolean().optional(),
  /** Files still owed a review. "all" stands in for a list too long to store. */
  owed: z.union([z.literal("all"), listOf(z.string())]),
  /** An owed file that is not listed here is read whole. */
  unread: listOf(unreadParts).optional(),
  /** Who accepted owed files unread, and how many, since the last full review. */
  waivers: listOf(z.object({ by: z.string(), files: count })).optional(),
  /** The paths that `--fixed-in` has named at this head. */
  asked: listOf(z.string()).optional(),
  /** Who pushed the code that is unread, where `skip.authors` makes that matter. */
  pushedBy: z.string().optional(),
  /** The id of the newest comment whose command was obeyed, on a host where a comment starts no run. */
  obeyed: count.optional(),
  spend,
  /** Kept only while there is room. */
  summary: summary.optional(),
  /** Oldest first. */
  findings: listOf(finding),
  /** Findings were left out for lack of room, by this run or an earlier one. */
  pruned: z.boolean().optional(),
});

export type Marker = z.output<typeof markerFormat>;

export const overflowFormat = record({
  subject,
  spend,
  blockers: count,
  /** Theirs, if at least these fit. */
  fingerprints: listOf(z.string()).optional(),
});

/** Written when the open blocking findings alone do not fit. It names no head, so it cannot narrow a review. */
export type Overflow = z.output<typeof overflowFormat>;

export const tagFormat = record({
  subject,
  /** The commit that the finding's lines refer to. */
  head: z.string(),
  totalUsd: usd,
  finding,
  /** How many blocking findings were open, if its review had no room to give each of them a tag. */
  blockers: count.optional(),
});

/** Hidden in an inline comment, so that its finding outlives a damaged marker. */
export type Tag = z.output<typeof tagFormat>;
