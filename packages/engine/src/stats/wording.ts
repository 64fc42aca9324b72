// The sentences that the page and the JSON share.
import { count } from "../wording.js";
import type { PullSummary, UnreadCode } from "./record.js";
import type { Survey } from "./tally.js";

/** Pull requests that are missing from the figures, or in them only in part, and why. */
export interface SurveyGap {
  pulls: PullSummary[];
  why: string;
}

export function gapsOf({ records, failures, stopped, untrusted }: Survey): SurveyGap[] {
  const gaps = new Map<string, PullSummary[]>();
  const add = (pull: PullSummary, why: string): void => {
    const pulls = gaps.get(why) ?? [];
    gaps.set(why, pulls);
    pulls.push(pull);
  };
  for (const pull of stopped?.rest ?? []) add(pull, "Not reached.");
  for (const { pull, detail } of failures) add(pull, `Could not be read (${detail}).`);
  for (const pull of records) {
    if (pull.damage)
      add(pull, `The newest review's state is unusable (${pull.damage}). Only what is intact is counted.`);
  }
  for (const { pull, logins } of untrusted) {
    add(
      pull,
      `Reviews by ${logins.join(", ")} are not counted. If demur runs under that login, add it to \`state.trusted\`.`,
    );
  }
  return [...gaps].map(([why, pulls]) => ({ why, pulls }));
}

export function whyUnread(unread: UnreadCode): string {
  switch (unread.kind) {
    case "no-review":
      return "it has no review";
    case "damaged":
      return "its record is damaged, so nothing shows that it was read";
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
