// What the packages offer beyond release 0.1.0, whose own declarations are in ./declarations and never change.
// Whatever is listed here has to keep working from its release on, so add little.

/** Exported names, of values and of types, by entry point. */
export const ADDED: Record<string, string[]> = {
  "@demur/adapters/git": ["OpenedRepository", "findPastChanges", "PastChanges"],

  "@demur/adapters/github": ["acknowledgeComment", "listCommitStatuses", "respondToReply"],

  "@demur/adapters/gitlab": [
    "estimateMergeRequest",
    "findToken",
    "inspectToken",
    "isOnGitLab",
    "jobTemplate",
    "locateMergeRequest",
    "locateProject",

    "MergeRequestOptions",
    "readMergeRequestState",
    "reviewMergeRequest",
    "TokenReport",
  ],

  "@demur/adapters/models": ["checkClaudeProgram"],

  "@demur/engine": [
    "StepDown",
    "CommitState",

    "completeSettings",
    "decodeText",
    "Exemption",
    "isGuidelineFile",
    "Mishap",
    "objectionToDismissal",
    "PastChange",
    "PastCommit",
    "PastScore",
    "precedenceOf",
    "renderAnswer",
    "rulingOn",
    "scorePastChange",
    "settingsUnder",
    "Sibling",
    "skipOf",
    "standingOf",
    "toCodeQuality",
    "waiverHolds",
  ],

  "@demur/outline": [
    "Notebook",
    "asQuoted",
    "isNotebookPath",
    "notebookScript",
    "readNotebook",
    "withoutComments",
    "decodeText",
  ],

  "@demur/marker": ["belongsTo", "FixedBy", "Surroundings", "UnreadParts"],

  "@demur/retrieval": ["openAllowlist", "roleOf"],

  "@demur/scope": ["MAX_DATA_BYTES", "isDataPath"],
};

/** Unions that gained a member. A program that switches over one exhaustively needs a new case, so say so in a changeset. */
export const WIDENED: { union: string; gains: string }[] = [
  { union: '"openai" | "anthropic"', gains: '"openai-responses" | "claude-code"' },
  { union: '| "mode change"', gains: '"Git LFS pointer" | "bulk data" | "notebook outputs"' },
  { union: '"recheck" | "verify"', gains: '"answer"' },
];
