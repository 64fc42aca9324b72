import { readFile } from "node:fs/promises";
import { type Command, HELP, parseCommand } from "@demur/adapters/forge";
import { isGiteaRunner } from "@demur/adapters/gitea";
import { DemurError } from "@demur/engine";
import * as z from "zod";
import type { Env } from "./inputs.js";

interface TriggeringComment {
  number: number;
  login: string;
  commentId?: number;
}

/** What the event asks for. Its picture of the pull request is not used, since a re-run replays an old one. */
export type Trigger =
  /** `head` is the commit that the job is attached to. `pusher` is known where the event is its push. */
  | { kind: "pull"; number: number; head?: string; pusher?: string }
  | ({ kind: "command"; command: Command } & TriggeringComment)
  | ({ kind: "help"; answer: string } & TriggeringComment)
  | { kind: "reply"; number: number; reply: { id: string; threadId?: string; login: string } }
  | { kind: "merge-group"; number: number; head: string }
  | { kind: "nothing"; why: string };

const payloadSchema = z.object({
  action: z.string().optional(),
  pull_request: z.object({ number: z.number(), head: z.object({ sha: z.string() }).optional() }).optional(),
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }).optional(),
  comment: z
    .object({
      id: z.number().optional(),
      in_reply_to_id: z.number().nullish(),
      created_at: z.coerce.date().optional(),
      body: z.string().nullish(),
      user: z.object({ login: z.string(), type: z.string().optional() }).nullish(),
    })
    .optional(),
  merge_group: z.object({ head_sha: z.string(), head_ref: z.string() }).optional(),
});

type Payload = z.infer<typeof payloadSchema>;

/** A re-run replays the comment against the present head, which its writer may never have seen. */
const STALE_WAIVER: Command = {
  notices: ["A re-run waives nothing. Comment /demur waive again to accept the files that are unread now."],
};

export async function readTrigger(env: Env): Promise<Trigger> {
  const event = env.GITHUB_EVENT_NAME;
  const payload = await readPayload(env.GITHUB_EVENT_PATH);
  if (event === "merge_group") return queueTrigger(payload);
  if (event === "issue_comment") {
    const trigger = commentTrigger(payload, Number(env.GITHUB_RUN_ATTEMPT) > 1);
    return isGiteaRunner(env) ? asOnGitea(trigger, payload) : trigger;
  }
  if (event === "pull_request_review_comment") return replyTrigger(payload);
  const { pull_request: pull } = payload;
  // Whoever edits, labels or reopens a pull request need not have pushed it.
  const pusher = ["opened", "synchronize", "synchronized"].includes(payload.action ?? "")
    ? env.GITHUB_ACTOR
    : undefined;
  if (pull) return { kind: "pull", number: pull.number, head: pull.head?.sha, pusher };
  throw new DemurError(
    `The "${event}" event names no pull request, so there is nothing to review.\n` +
      "Run demur on pull_request, pull_request_target, pull_request_review_comment, issue_comment or merge_group.",
  );
}

/** Only the name of the queue's branch tells the pull request: `gh-readonly-queue/BASE/pr-7-SHA`. */
function queueTrigger({ merge_group: group }: Payload): Trigger {
  const number = /\/pr-(\d+)-[^/]*$/.exec(group?.head_ref ?? "")?.[1];
  if (group && number) return { kind: "merge-group", number: Number(number), head: group.head_sha };
  throw new DemurError(
    "The merge group's branch names no pull request, so whether that is blocked is unknown.\n" +
      "Add the pull request to the queue again, and report this if it recurs.",
  );
}

function commentTrigger(payload: Payload, isRerun: boolean): Trigger {
  const { issue, comment } = payload;
  if (!issue?.pull_request) return { kind: "nothing", why: "The comment is not on a pull request." };
  const login = commenterOf(payload);
  if (!login) return { kind: "nothing", why: "Only a person's new comment can be a command." };
  const parsed = parseCommand(comment?.body ?? "", login);
  if (parsed.kind === "none") return { kind: "nothing", why: "The comment is not a command." };
  const from = { number: issue.number, login, commentId: comment?.id };
  if (parsed.kind === "help") return { kind: "help", ...from, answer: HELP };
  if (parsed.kind === "unknown")
    return { kind: "help", ...from, answer: `That is not a command, so nothing ran. ${HELP}` };
  if (parsed.command.waivedBy === undefined) return { kind: "command", ...from, command: parsed.command };
  const command = isRerun ? STALE_WAIVER : { ...parsed.command, waivedAt: comment?.created_at };
  return { kind: "command", ...from, command };
}

/** There a run finds its commands on the page, and a reply in a thread comes as any other comment does. */
function asOnGitea(trigger: Trigger, payload: Payload): Trigger {
  if (trigger.kind === "command") return { ...trigger, command: {} };
  const [{ issue, comment }, login] = [payload, commenterOf(payload)];
  if (trigger.kind !== "nothing" || !issue?.pull_request || !login) return trigger;
  return { kind: "reply", number: issue.number, reply: { id: String(comment?.id), login } };
}

function replyTrigger(payload: Payload): Trigger {
  const { pull_request: pull, comment } = payload;
  const login = commenterOf(payload);
  if (!pull || !login || !comment?.id || !comment.in_reply_to_id) {
    return { kind: "nothing", why: "The comment is not a person's new reply in a thread." };
  }
  const reply = { id: String(comment.id), threadId: String(comment.in_reply_to_id), login };
  return { kind: "reply", number: pull.number, reply };
}

/** The person who just wrote the comment. Whoever edits one would be acting under its author's name. */
function commenterOf({ action, comment }: Payload): string | undefined {
  const user = comment?.user;
  const isBot = user?.type === "Bot" || /\[bot\]$|^copilot$/i.test(user?.login ?? "");
  return action === "created" && !isBot ? user?.login : undefined;
}

async function readPayload(path: string | undefined): Promise<Payload> {
  try {
    return payloadSchema.parse(JSON.parse(await readFile(path ?? "", "utf8")));
  } catch {
    throw new DemurError(
      "GITHUB_EVENT_PATH names no readable event, so the pull request is unknown.\n" +
        'Outside a workflow, use the command "demur pr".',
    );
  }
}
