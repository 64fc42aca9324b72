// What a pull request's run says about itself, beside the engine's notices.
import { type Exemption, type Finding, type HostNotice, type Sibling, shortSha } from "@demur/engine";
import type { Dialect } from "./dialect.js";
import type { Pull } from "./forge.js";

export const LATE_WAIVER =
  "Nothing was waived, as this commit's review dates from after the command. Comment /demur waive again to accept the files that are unread now.";

export const LAST_ANSWER =
  "<sub>This is demur's last answer in this thread. If you still disagree, ask a maintainer.</sub>";

export const OVERTAKEN =
  "Another run kept writing while this one did, so this run's result may lack its findings.\nRun again to join them.";

/** A notice that nobody need act on. */
export function routine(text: string): HostNotice {
  return { text, routine: true };
}

/** Follows "No model read this change." */
export function exemptionReason(exemption: Exemption, { toReviewNow, unprivileged }: Dialect): string {
  switch (exemption.kind) {
    case "keyless":
      return `${unprivileged.hasNoKey} ${toReviewNow}`;
    case "draft":
      return `It is a draft, and skip.drafts is on, so it will be read once it is marked ready. ${toReviewNow}`;
    case "label":
      return `It has the label "${exemption.label}", which is in skip.labels. ${toReviewNow}`;
    case "author":
      return `Its author, ${exemption.author}, is in skip.authors. ${toReviewNow}`;
  }
}

/** The answer to a comment that asks for help or is no command, where that has to fit a notice. */
export function commandList(login: string, kind: "help" | "unknown", { toObey }: Dialect): string {
  const cause = kind === "help" ? `${login} asked for help` : `What ${login} wrote after /demur is not a command`;
  const commands = "/demur, /demur full, /demur recheck [PATH...], /demur budget USD and /demur waive";
  return `${cause}. The commands are ${commands}. ${toObey}`;
}

export function ownWaiverNotice(login: string): string {
  return `Nothing was waived, as ${login} is the author and no maintainer. Someone else has to comment /demur waive.`;
}

/** Where the findings came from that a first run took over. */
export function inheritanceNotices(findings: readonly Finding[]): HostNotice[] {
  const origins = new Set(findings.flatMap(({ inheritedFrom }) => inheritedFrom ?? []));
  return [...origins].map((origin) => {
    const { length } = findings.filter(({ inheritedFrom }) => inheritedFrom === origin);
    const taken = length === 1 ? "1 open finding was" : `${length} open findings were`;
    return routine(`${taken} taken over from ${origin}, which was about the same code.`);
  });
}

/** All that an earlier review shows while a finding of its own is open. */
export function pointerTo(url: string): string {
  return `This review is out of date, though a finding below is still open. See [the newest one](${url}).`;
}

/** No setting gives a fork's run more. */
export function readOnlyNotice({ fork }: Pick<Pull, "fork">, { unprivileged }: Dialect): HostNotice {
  const fact = "This run's token is read-only, so the review was not posted.";
  return fork ? routine(fact) : `${fact} ${unprivileged.toPost}`;
}

export function otherRulesFailure({ unprivileged }: Dialect): string {
  const fact = "This pull request was blocked under other settings than this run has, so it stays blocked.";
  return `${fact} ${unprivileged.lacksSettings}`;
}

export function stuckRequestNotice({ toWithdraw }: Dialect): string {
  return `An earlier request for changes still stands, as this token may not dismiss it. ${toWithdraw}`;
}

export function untrustedNotice(login: string): string {
  return `Reviews by ${login} are not counted. If demur runs under that login, add it to state.trusted.`;
}

export function otherCommitFailure(commit: string, head: string): string {
  return (
    `This job belongs to ${shortSha(commit)}, but the commit under review is ${shortSha(head)}, so it cannot pass.\n` +
    "If that is a later push, see the job of that push. Otherwise run this one again."
  );
}

export function siblingPhrase({ number, standing }: Sibling): string {
  return `#${number} has the same commit, and ${standing === "blocked" ? "is blocked" : "has not been reviewed in full"}`;
}
