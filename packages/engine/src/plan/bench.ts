import { Library } from "../passes/library.js";
import type { Models } from "../ports.js";
import type { Run } from "../run.js";
import { type Room, roomFor } from "./room.js";

/** The models of a run, and the bounds that they work within. */
export interface Bench {
  models: Extract<Models, { kind: "ready" }>;
  room: Room;
  library: Library | undefined;
  maxRounds: number;
}

export function benchOf(run: Run, models: Bench["models"]): Bench {
  const { limits, retrieval } = run.request.settings;
  const room = roomFor([models.deep, models.triage], limits.max_tokens);
  return { models, room, library: Library.open(run), maxRounds: retrieval.max_rounds };
}
