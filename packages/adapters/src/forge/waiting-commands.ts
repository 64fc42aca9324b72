// On a host where a comment starts no run, commands wait on the page for the next one.
import type { Memory } from "@demur/marker";
import { type Command, parseCommand } from "./command.js";
import type { CommandComment, Forge } from "./forge.js";
import { commandList } from "./wording.js";

export interface WaitingCommands {
  /** All that they ask for. Absent if none asks for a run. */
  command?: Command;
  /** Answers to those that ask for help, or are no command. */
  answers: string[];
  /** The id of the newest, for the marker. */
  obeyed?: number;
}

/** The commands of writers that no run has obeyed yet. */
export async function waitingCommands(
  forge: Pick<Forge, "isWriter">,
  comments: readonly CommandComment[],
  { marker }: Pick<Memory, "marker">,
): Promise<WaitingCommands> {
  const waiting: WaitingCommands = { answers: [], obeyed: marker?.obeyed };
  const writers = new Map<string, boolean>();
  for (const { id, author, body, createdAt } of comments) {
    const { login } = author;
    const parsed = parseCommand(body, login);
    if (id <= (marker?.obeyed ?? 0) || author.isBot || parsed.kind === "none") continue;
    if (!writers.has(login)) writers.set(login, await forge.isWriter(login));
    if (!writers.get(login)) continue;
    waiting.obeyed = Math.max(id, waiting.obeyed ?? 0);
    if (parsed.kind === "run")
      waiting.command = together(waiting.command ?? {}, { ...parsed.command, waivedAt: createdAt });
    else waiting.answers.push(commandList(login, parsed.kind));
  }
  return waiting;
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
