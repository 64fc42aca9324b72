import type { TokenAllowance } from "../budget/token-allowance.js";
import type { Part } from "../change/unread-parts.js";
import type { PassLabel } from "../notices.js";
import type { ReplyShape } from "./reply-shape.js";

/** One question to a model, before any retries and retrieval rounds. */
export interface Pass<Item = unknown> extends PassLabel {
  tier: "deep" | "triage";
  instructions: string;
  prompt: string;
  shape: ReplyShape<Item>;
  /** The parts of files that count as read once it has finished. */
  parts?: readonly Part[];
  /** The same task as passes that keep within a smaller allowance. */
  within(allowance: TokenAllowance): this[] | Promise<this[]>;
  /** The same task as passes that each hold less of what was refused. None, once it cannot be narrowed. */
  halves?(): this[] | Promise<this[]>;
  /** What all its halves are told, and nothing else. */
  withoutCode?(): this;
}
