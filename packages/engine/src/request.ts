import type { Subject } from "@demur/marker";
import type { Settings } from "./settings/schema.js";

/** What to review. */
export interface ReviewRequest {
  settings: Settings;
  head: string;
  /** The tip of the base branch. */
  base: string;
  mergeBase: string;
  /** The base branch's name, if it has one. */
  baseRef?: string;
  /** The pull request that state is bound to. Leave it out for a local review. */
  subject?: Subject;
  title?: string;
  description?: string;
  /** Review everything, whatever was reviewed before. */
  full?: boolean;
  /** The head comes from a fork, so nothing is retrieved. */
  fork?: boolean;
  /** Our own keys and tokens, to be masked wherever they turn up. */
  secrets?: readonly string[];
  /** Files that no model may be shown on its own request: the settings file and key files, from the root. */
  privatePaths?: readonly string[];
  /** A person raised this pull request's cap. */
  raise?: { usd: number; by: string };
  /** A person accepts what is owed now. */
  waivedBy?: string;
  /** The host's own remarks, to be listed with the engine's. */
  notices?: readonly string[];
}
