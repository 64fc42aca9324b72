import type { PullReviewOptions } from "@demur/adapters/github";

export type Command = Pick<PullReviewOptions, "full" | "raise" | "waivedBy" | "notices">;

export const COMMANDS = '"/demur", "/demur full", "/demur budget USD" and "/demur waive"';

/** A command is the whole of a comment's first line. Later lines are free for giving a reason. */
export function parseCommand(comment: string, login: string): Command | undefined {
  const [firstLine = ""] = comment.trimStart().split("\n", 1);
  const words = firstLine.trim().split(/\s+/).join(" ");
  if (words === "/demur") return { notices: [`${login} asked for this review.`] };
  if (words === "/demur full") return { full: true, notices: [`${login} asked for a full review.`] };
  if (words === "/demur waive") return { waivedBy: login };
  const usd = Number(/^\/demur budget \$?(\d{1,6}(?:\.\d{1,6})?)$/.exec(words)?.[1]);
  return usd > 0 ? { raise: { usd, by: login } } : undefined;
}
