// On a host where a comment may start no run, commands wait on the page for the next one.

import { sameName } from "@demur/engine";
import { type Command, parseCommand, together } from "./command.js";
import type { CommandComment, Forge, Pull } from "./forge.js";
import { commandList, ownWaiverNotice } from "./wording.js";

export interface WaitingCommands {
  /** All that they ask for. Absent if none asks for a run. */
  command?: Command;
  /** Answers to those that ask for help, are no command, or are refused. */
  answers: string[];
  /** The id of the newest, for the marker. */
  obeyed?: number;
}

/** The commands of writers that came after the one whose id is `obeyed`. */
export async function waitingCommands(
  forge: Pick<Forge, "isWriter" | "isMaintainer" | "dialect">,
  pull: Pick<Pull, "author">,
  comments: readonly CommandComment[],
  obeyed: number | undefined,
): Promise<WaitingCommands> {
  const waiting: WaitingCommands = { answers: [], obeyed };
  const writers = new Map<string, boolean>();
  // Someone who could not merge their own code must not be able to have it pass unread either.
  const isOwnWaiver = async ({ waivedBy }: Command): Promise<boolean> =>
    waivedBy !== undefined && sameName(waivedBy, pull.author) && (await forge.isMaintainer?.(waivedBy)) === false;
  for (const { id, author, body, createdAt } of comments) {
    const { login } = author;
    const parsed = parseCommand(body, login);
    if (id <= (obeyed ?? 0) || author.isBot || parsed.kind === "none") continue;
    if (!writers.has(login)) writers.set(login, await forge.isWriter(login));
    if (!writers.get(login)) continue;
    waiting.obeyed = Math.max(id, waiting.obeyed ?? 0);
    if (parsed.kind !== "run") waiting.answers.push(commandList(login, parsed.kind, forge.dialect));
    else if (await isOwnWaiver(parsed.command)) waiting.answers.push(ownWaiverNotice(login));
    else waiting.command = together(waiting.command ?? {}, { ...parsed.command, waivedAt: createdAt });
  }
  return waiting;
}
