/** Where a review is shown, which decides what its reader can do next. Each text is Markdown. */
export interface Venue {
  /** Follows "To unblock:". */
  toUnblock: string;
  /** Follows "If an earlier finding is already fixed,". */
  toRecheck: string;
  /** Follows "To finish:", when code was left unread. */
  toFinish(lackedMoney: boolean): string;
  /** Follows "This blocks the merge." in a finding's thread. Absent where findings have no threads. */
  inThread?: string;
  /** Where to find what did not fit. */
  forMore: string;
  /** The info string of a fence that one click commits in place of so many lines, if there is such a thing. */
  suggestionFence?(lineCount: number): string | undefined;
  /** What differs for a change that comes from a fork. */
  onFork?: Partial<Pick<Venue, "toUnblock" | "toFinish" | "inThread">>;
}

export const AT_THE_DESK: Venue = {
  toUnblock: "fix the code. If a finding is wrong and you keep state, run `demur dismiss FINGERPRINT`.",
  toRecheck: "run the review again with `--fixed-in PATH`, naming a file that holds the fix.",
  toFinish: () => "fix the cause, and run the review again.",
  forMore: "The JSON report has more.",
};

/** True of any host that has threads. */
export const ON_ANY_HOST: Venue = {
  ...AT_THE_DESK,
  toUnblock: "push a fix. If a finding is wrong, say why in its thread, resolve that, and run the review again.",
  toRecheck: "ask for a recheck, naming the files that hold the fix.",
  inThread: "Push a fix, or say why it is wrong and resolve this thread.",
  suggestionFence: () => "suggestion",
};

export function venueFor(venue: Venue, fork: boolean | undefined): Venue {
  return fork ? { ...venue, ...venue.onFork } : venue;
}
