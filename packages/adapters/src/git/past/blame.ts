/** A commit as a message names it: by the start of its hash, or by the number of its pull request. */
export type Reference = { kind: "hash"; prefix: string } | { kind: "pull"; number: string };

export interface Blame {
  reference: Reference;
  /** The message speaks of a defect. "Introduced in" alone may only tell where a feature came from. */
  emphatic: boolean;
}

const HASH = String.raw`(?:https?://\S+/commit/|[\w.-]+/[\w.-]+@)?(?<hash>[0-9a-f]{7,64})`;
const PULL = String.raw`(?:https?://\S+/(?:pull|merge_requests)/|(?:[\w.-]+/[\w.-]+)?[#!]|PR\s*#?|gh-)(?<pull>\d+)`;
const FILLER = String.raw`[\s:(\[\x60"']*(?:(?:the|commits?|change|changes|pull request|merge request|PR|MR|in|of)[\s:(\[\x60"']+){0,4}`;
const DEFECT = "(?:regressions?|bugs?|crash|leak|breakage|race|deadlock)";

const BEFORE_REFERENCE = [
  String.raw`${DEFECT}\s+(?:from|in|of|since|after|due to)`,
  String.raw`(?:regressed|broken?|introduced)[\s-]+(?:in|by|with|since|after)`,
  String.raw`caused[\s-]+by`,
  String.raw`(?:bisect(?:s|ed)?|dates back)\s+to`,
  "revert(?:s|ed|ing)?",
];
const AFTER_REFERENCE = String.raw`(?:\s+\([^]{0,120}?\))?,?\s+(?:(?:accidentally|inadvertently|unintentionally)\s+)?(?:broke|regressed|(?:introduced|caused)\s+(?:an?\s+)?(?:\w+\s+)?${DEFECT})\b`;

const BLAMING = [
  String.raw`\b(?:${BEFORE_REFERENCE.join("|")})\b${FILLER}(?:${HASH}|${PULL})\b`,
  // "Fixes #12" closes an issue, so only a hash counts here.
  String.raw`\bfix(?:es|ed|up)?\b${FILLER}${HASH}\b`,
  String.raw`(?<![\w/.-])(?:${HASH}|${PULL})${AFTER_REFERENCE}`,
  String.raw`\brevert:?\s+"[^\n]{0,200}\(#(?<pull>\d+)\)"`,
].map((source) => new RegExp(source, "gi"));

const NEXT_IN_LIST = new RegExp(String.raw`(?:,\s*(?:and\s+)?|\s+and\s+)(?:${HASH}|${PULL})\b`, "giy");

/** Most messages fail these two cheap tests, which keeps a long history quick to read. */
const MAY_BLAME = /regress|introduc|broke|caused|bisect|dates back|revert|fix|bug|crash|leak|race|deadlock/i;
const MAY_REFER = /[0-9a-f]{7}|[#!/]\d|PR\s?\d|gh-\d/i;
const SPEAKS_OF_DEFECT = new RegExp(String.raw`\b(?:${DEFECT}|regressed|broken?|fix(?:e[sd])?|reverts?)\b`, "i");

export function blamesIn(message: string): Blame[] {
  if (!MAY_BLAME.test(message) || !MAY_REFER.test(message)) return [];
  const matches = BLAMING.flatMap((pattern) => [...message.matchAll(pattern)]).flatMap((first) => [
    first,
    ...message.slice(first.index + first[0].length).matchAll(NEXT_IN_LIST),
  ]);
  return matches.map(({ groups: { hash, pull = "" } = {} }) => ({
    reference: hash ? { kind: "hash", prefix: hash.toLowerCase() } : { kind: "pull", number: pull },
    emphatic: SPEAKS_OF_DEFECT.test(message),
  }));
}

const MERGED_PULL =
  /^(?:Merge pull request|Auto merge of) #(\d+)|^[^\n]*\([#!](\d+)\)[ \t\r]*(?:\n|$)|\nSee merge request \S*!(\d+)/;

/** The pull request that a commit merged or squashed, in the words that GitHub, GitLab and bors write. */
export function pullMergedBy(message: string): string | undefined {
  const found = MERGED_PULL.exec(message);
  return found?.[1] ?? found?.[2] ?? found?.[3];
}
