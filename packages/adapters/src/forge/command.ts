import type { ReviewRequest } from "@demur/engine";
import { routine } from "./wording.js";

/** What a writer asks of a run. */
export interface Command extends Pick<ReviewRequest, "full" | "raise" | "waivedBy" | "notices" | "recheck"> {
  /** When `waivedBy` gave the word, by the host's clock. A head that was recorded later is not waived. */
  waivedAt?: Date;
}

/** "unknown": the comment is addressed to demur, but is none of the commands. */
export type ParsedCommand =
  { kind: "run"; command: Command } | { kind: "help" } | { kind: "unknown" } | { kind: "none" };

/** It must not open with "/demur": posted with a person's token, it would be a command itself. */
export const HELP = `Someone with write access can put one of these on the first line of a comment:

| Command | What it does |
|:--|:--|
| \`/demur\` | Reviews what is new or not yet read, even on a fork or a skipped pull request |
| \`/demur full\` | Reviews the whole pull request again |
| \`/demur recheck [PATH...]\` | Has a model look at the open findings again, and shows it how those files have changed |
| \`/demur budget USD\` | Raises this pull request's cap, as in \`/demur budget 20\`, and reviews |
| \`/demur waive\` | Accepts the files that are not yet read, without a review. It never clears a finding |
| \`/demur help\` | Shows this list |

To dismiss a finding, resolve its thread and say why in a reply.`;

/** A command is the whole of a comment's first line. Later lines are free for giving a reason. */
export function parseCommand(comment: string, login: string): ParsedCommand {
  const [firstLine = ""] = comment.trimStart().split("\n", 1);
  const [first = "", ...rest] = firstLine.trim().split(/\s+/);
  if (first.toLowerCase() !== "/demur") return { kind: "none" };
  const words = rest.join(" ").toLowerCase();
  const run = (command: Command): ParsedCommand => ({ kind: "run", command });
  if (words === "") return run({ notices: [routine(`${login} asked for this review.`)] });
  if (words === "full") return run({ full: true, notices: [routine(`${login} asked for a full review.`)] });
  if (rest[0]?.toLowerCase() === "recheck")
    return run({ recheck: { by: login, paths: pathsIn(firstLine.replace(/^\s*\S+\s+\S+/, "")) } });
  if (words === "waive") return run({ waivedBy: login });
  if (words === "help") return { kind: "help" };
  const usd = Number(/^budget \$?(\d{1,6}(?:\.\d{1,6})?)$/.exec(words)?.[1]);
  return usd > 0 ? run({ raise: { usd, by: login } }) : { kind: "unknown" };
}

/** The posts that show a command's writer that it was seen, on hosts that share these routes beneath a repository. */
export function acknowledgements(
  number: number,
  { commentId, answer }: { commentId?: number; answer?: string },
): { path: `/${string}`; to: string; body: object }[] {
  const reply = { path: `/issues/${number}/comments`, to: "answer the command", body: { body: answer } } as const;
  const path = `/issues/comments/${commentId}/reactions` as const;
  const reaction = { path, to: "react to the command", body: { content: "eyes" } };
  return [...(answer === undefined ? [] : [reply]), ...(commentId === undefined ? [] : [reaction])];
}

/** What one run does for two commands. */
export function together(earlier: Command, later: Command): Command {
  const { waivedBy, waivedAt } = later.waivedBy === undefined ? earlier : later;
  const paths = [...(earlier.recheck?.paths ?? []), ...(later.recheck?.paths ?? [])];
  return {
    full: earlier.full || later.full,
    raise: (later.raise?.usd ?? 0) > (earlier.raise?.usd ?? 0) ? later.raise : earlier.raise,
    waivedBy,
    waivedAt,
    recheck: later.recheck ? { ...later.recheck, paths } : earlier.recheck,
    notices: [...(earlier.notices ?? []), ...(later.notices ?? [])],
  };
}

/** People put paths in backticks or quotes, as one with a space needs, and commas between them. */
function pathsIn(text: string): string[] {
  const words = [...text.matchAll(/`([^`]+)`|"([^"]+)"|'([^']+)'|[^\s,]+/g)];
  return words.map(([bare, ...quoted]) => quoted.find(Boolean) ?? bare);
}
