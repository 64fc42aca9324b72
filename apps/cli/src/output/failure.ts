import { DemurError, plainText } from "@demur/engine";
import type { Session } from "../session.js";

/** An error as the user sees it. Its message may quote a path or a server, so it is treated as untrusted. */
export function describeFailure(error: unknown, env: Session["env"]): string {
  const line = (text: string): string => (text.startsWith("  ") ? "  " : "") + plainText(text);
  const lines = (text: string): string => text.split("\n").map(line).join("\n");
  if (error instanceof DemurError) return `demur: ${lines(error.message)}`;
  if (env.DEMUR_DEBUG && error instanceof Error && error.stack) return `demur: ${lines(error.stack)}`;
  return `demur: failed unexpectedly: ${lines(reasonOf(error))}\nSet DEMUR_DEBUG=1 to see where.`;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a `catch` that goes on after a failure which the user can mend, and after no other. */
export function mendable(error: unknown): DemurError {
  if (error instanceof DemurError) return error;
  throw error;
}
