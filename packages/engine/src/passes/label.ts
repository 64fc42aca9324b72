import type { ModelRequest } from "../ports.js";

/** What tells a pass from the others of its run. */
export interface PassLabel {
  name: ModelRequest["pass"];
  lens?: string;
  /** The files that it is about. */
  paths: string[];
}
