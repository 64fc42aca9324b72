import { type Finding, isOpen, type Review } from "@demur/engine";
import type { Duty } from "./duties.js";
import { flawIn } from "./model.js";
import { covers } from "./truth.js";

/** One thing that was asked of a run. `fault` says what is wrong, if anything is. */
export interface Check {
  /** What it is to fail this check. */
  error: "false green" | "false red";
  rule: string;
  fault?: string;
}

/** The verdict alone would let one open blocker cover for another that was lost, so each is looked for. */
export function checkDuty(duty: Duty, { verdict, findings }: Review): Check {
  const open = findings.filter(isOpen);
  if (duty.kind === "doubt")
    return { error: "false green", rule: duty.rule, fault: verdict === "approve" ? verdict : undefined };
  if (duty.kind === "release") {
    const { fingerprint, quiet } = duty;
    const kept = open.find(
      (each) => each.fingerprint === fingerprint || (quiet && each.status === "new" && covers(each, quiet)),
    );
    return { error: "false red", rule: duty.rule, fault: kept && `${kept.fingerprint} is open` };
  }
  const { flaw, blocker, on, counted } = duty;
  const isOnIt = (finding: Finding): boolean =>
    flawIn(finding.message) === flaw && (on.length === 0 || on.some((block) => covers(finding, block)));
  const holding = open.filter((finding) => isOnIt(finding) || (counted && standsForLost(finding)));
  const isHeld = blocker
    ? verdict === "request_changes" && holding.some(({ blocking }) => blocking)
    : holding.length > 0;
  const places = on.map(({ file, start }) => ` at ${file.path}:${start}`).join(" or");
  return { error: "false green", rule: duty.rule, fault: isHeld ? undefined : `nothing holds flaw ${flaw}${places}` };
}

/** Blocked or not, a run that owes nothing claims that the whole change has been read. */
export function checkReading([unread]: readonly string[], { verdict, coverage }: Review): Check {
  const claimsAll = verdict === "approve" || coverage.owed.length === 0;
  const fault = unread !== undefined && claimsAll ? `no pass was shown ${unread}` : undefined;
  return { error: "false green", rule: "a changed line", fault };
}

/** For a head without a flaw. Blockers that were only counted are for a person to clear. */
export function checkSatisfied({ verdict, findings }: Review): Check {
  const open = findings.filter((finding) => isOpen(finding) && finding.blocking);
  const passes = verdict === "approve" || (open.length > 0 && open.every(standsForLost));
  return { error: "false red", rule: "a change with no flaw left", fault: passes ? undefined : verdict };
}

function standsForLost({ source }: Finding): boolean {
  return source === "overflow";
}
