import { readFile } from "node:fs/promises";
import { DemurError } from "@demur/engine";
import * as z from "zod";
import { COMMANDS, type Command, parseCommand } from "./command.js";
import type { Env } from "./inputs.js";

/** What the event asks for. Its picture of the pull request is not used, since a re-run replays an old one. */
export type Trigger =
  /** `head` is only for reporting a failure that comes before the pull request could be read. */
  | { kind: "pull"; number: number; head?: string }
  | { kind: "command"; number: number; login: string; command: Command }
  | { kind: "merge-group"; head: string }
  | { kind: "nothing"; why: string };

const payloadSchema = z.object({
  action: z.string().optional(),
  pull_request: z.object({ number: z.number(), head: z.object({ sha: z.string() }).optional() }).optional(),
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }).optional(),
  comment: z
    .object({
      body: z.string().nullish(),
      user: z.object({ login: z.string(), type: z.string().optional() }).nullish(),
    })
    .optional(),
  merge_group: z.object({ head_sha: z.string().optional() }).optional(),
});

type Payload = z.infer<typeof payloadSchema>;

/** A re-run replays the comment against the present head, which its writer may never have seen. */
const STALE_WAIVER: Command = {
  notices: ["A re-run waives nothing. Comment /demur waive again to accept what is owed now."],
};

export async function readTrigger(env: Env): Promise<Trigger> {
  const event = env.GITHUB_EVENT_NAME;
  const payload = await readPayload(env.GITHUB_EVENT_PATH);
  const queued = payload.merge_group?.head_sha ?? env.GITHUB_SHA;
  if (event === "merge_group" && queued) return { kind: "merge-group", head: queued };
  if (event === "issue_comment") return commentTrigger(payload, Number(env.GITHUB_RUN_ATTEMPT) > 1);
  const { pull_request: pull } = payload;
  if (pull) return { kind: "pull", number: pull.number, head: pull.head?.sha };
  throw new DemurError(
    `The "${event}" event names no pull request, so there is nothing to review.\n` +
      "Run demur on pull_request, pull_request_target, issue_comment or merge_group.",
  );
}

function commentTrigger({ action, issue, comment }: Payload, isRerun: boolean): Trigger {
  if (!issue?.pull_request) return { kind: "nothing", why: "The comment is not on a pull request." };
  // Whoever edits a comment would be acting under its author's name.
  if (action !== "created") return { kind: "nothing", why: "Only a new comment can be a command." };
  const user = comment?.user;
  if (!user || user.type === "Bot" || user.login.endsWith("[bot]")) {
    return { kind: "nothing", why: "Only a person's comment can be a command." };
  }
  const command = parseCommand(comment.body ?? "", user.login);
  if (!command) return { kind: "nothing", why: `The comment is not a command. The commands are ${COMMANDS}.` };
  const isStale = isRerun && command.waivedBy !== undefined;
  return { kind: "command", number: issue.number, login: user.login, command: isStale ? STALE_WAIVER : command };
}

async function readPayload(path: string | undefined): Promise<Payload> {
  try {
    return payloadSchema.parse(JSON.parse(await readFile(path ?? "", "utf8")));
  } catch {
    throw new DemurError(
      "GITHUB_EVENT_PATH names no readable event, so the pull request is unknown.\n" +
        'Outside GitHub Actions, use the command "demur pr".',
    );
  }
}
