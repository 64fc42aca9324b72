import type { Spend } from "@demur/marker";
import type { Settings } from "../settings/schema.js";

type Raise = Spend["raised"];

/** The cap for a pull request: the settings', unless a person has raised it. Undefined when there is none. */
export function capOf({ unlimited, per_pr_usd }: Settings["budget"], raise: Raise): number | undefined {
  return unlimited ? undefined : Math.max(per_pr_usd, raise?.usd ?? 0);
}

/** A raise never lowers the cap, so a re-run of an old comment's job cannot undo a later one. */
export function highestRaise(asked: Raise, earlier: Raise): Raise {
  return asked && asked.usd > (earlier?.usd ?? 0) ? asked : earlier;
}
