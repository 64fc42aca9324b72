// What a run has been asked to do, and what it is excused from, once the page has been read.
import { type Exemption, type Predecessor, type Settings, waiverHolds } from "@demur/engine";
import { belongsTo, decodeMarker, type Marker } from "@demur/marker";
import { type Command, together } from "./command.js";
import type { Conversation, Forge, Pull } from "./forge.js";
import { isOurs } from "./history.js";
import { skipOn } from "./skip.js";
import { waitingCommands } from "./waiting-commands.js";
import { LATE_WAIVER } from "./wording.js";

/** What started a run. */
export interface Occasion extends Command {
  /** Post the review. Otherwise nothing is written. */
  publish: boolean;
  /** An event started this run, and no person's command, so `[skip]` applies. If it was a push, `pusher` made it. */
  unasked?: { pusher?: string };
}

export interface Assignment {
  /** The run's own, together with any that were waiting on the page. */
  command: Command;
  skip?: Exemption;
  /** What the next run has to know of this. */
  record: Pick<Marker, "pushedBy" | "obeyed">;
}

export async function assignmentOf(
  forge: Pick<Forge, "isWriter" | "isMaintainer" | "pushesTo" | "dialect">,
  { pull, settings }: { pull: Pull; settings: Settings },
  occasion: Occasion & { commit?: string; refresh?: object },
  { conversation, marker, predecessors }: { conversation: Conversation; marker?: Marker; predecessors: Predecessor[] },
): Promise<Assignment> {
  const { publish, unasked, commit = pull.head } = occasion;
  const obeyed = lastObeyed(conversation, predecessors, pull);
  // A command that is not recorded as obeyed would be paid for again and again, and a refresh would not carry it out.
  const comments = publish && !occasion.refresh ? conversation.commands : undefined;
  const waiting = await waitingCommands(forge, pull, comments ?? [], obeyed);
  const command = [waiting.command ?? {}, { notices: waiting.answers }].reduce<Command>(together, occasion);
  const pusher = commit === pull.head ? unasked?.pusher : undefined;
  const { skip, pushedBy } = await skipOn(forge, { pull, settings }, marker, pusher);
  return {
    command: checkingWaiver(command, conversation, pull),
    skip: unasked && !waiting.command ? skip : undefined,
    record: { pushedBy, obeyed: waiting.obeyed },
  };
}

/** It can only silence old commands, so a marker is believed here even if it was edited, or is an earlier token's. */
function lastObeyed({ reviews }: Conversation, predecessors: readonly Predecessor[], pull: Pull): number | undefined {
  for (const { body } of reviews.toReversed()) {
    const decoded = decodeMarker(body);
    if (decoded.kind === "found" && belongsTo(decoded.marker.subject, pull.subject)) return decoded.marker.obeyed;
  }
  return predecessors.find(({ marker }) => marker && belongsTo(marker.subject, pull.subject))?.marker?.obeyed;
}

function checkingWaiver(command: Command, { reviews }: Conversation, { subject }: Pull): Command {
  if (command.waivedBy === undefined) return command;
  const recordedAt = reviews.findLast((each) => isOurs(each, subject))?.writtenAt;
  if (waiverHolds({ waivedAt: command.waivedAt?.getTime(), recordedAt })) return command;
  return { ...command, waivedBy: undefined, notices: [...(command.notices ?? []), LATE_WAIVER] };
}
