// The sentences that the page and the JSON share.
import { grouped } from "../grouped.js";
import { count } from "../wording.js";
import type { PullSummary, UnreadCode } from "./record.js";
import type { Survey } from "./tally.js";

/** Pull requests that are missing from the figures, or in them only in part, and why. */
export function gapsOf({ records, failures, stopped, untrusted }: Survey): { pulls: PullSummary[]; why: string }[] {
  const damaged = records.filter(({ damage }) => damage);
  const gaps = [
    ...(stopped?.rest ?? []).map((pull) => ({ pull, why: "Not reached." })),
    ...failures.map(({ pull, detail }) => ({ pull, why: `Could not be read (${detail}).` })),
    ...damaged.map((pull) => ({
      pull,
      why: `The record in demur's newest review cannot be used (${pull.damage}). Only what is intact is counted.`,
    })),
    ...untrusted.map(({ pull, logins }) => ({
      pull,
      why: `Reviews by ${logins.join(", ")} are not counted. If demur runs under that login, add it to \`state.trusted\`.`,
    })),
  ];
  return [...grouped(gaps, ({ why }) => why)].map(([why, some]) => ({ why, pulls: some.map(({ pull }) => pull) }));
}

/** Why the survey lacks pull requests that belong in it, if it does. */
export function shortfallOf({ stopped, failures, noun }: Survey): string | undefined {
  if (stopped) return `Reading stopped early (${stopped.detail.replace(/\.$/, "")}). ${stopped.advice}`.trim();
  return failures.length > 0 ? `${count(failures.length, noun)} could not be read.` : undefined;
}

export function whyUnread(unread: UnreadCode): string {
  switch (unread.kind) {
    case "no-review":
      return "it has no review";
    case "no-model":
      return "no model was configured, so only the built-in checks read it";
    case "pushed-since":
      return "its last push was not reviewed";
    case "retargeted":
      return "its base branch changed after the last review";
    case "owed":
      return `no model read ${unread.files === "all" ? "its files" : count(unread.files, "file")}`;
    case "waived":
      return `${unread.by.join(", ")} let ${count(unread.files, "file")} pass unread`;
  }
}
