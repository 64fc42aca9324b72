/** A failure that the user can mend. Its message says what failed and what to do, and is shown without a stack trace. */
export class DemurError extends Error {
  override name = "DemurError";
}
