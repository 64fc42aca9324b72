import type { FileChange } from "@demur/scope";
import type { CheckMatch, CredentialScan } from "./check.js";
import { checkCredentials } from "./credentials.js";

/** A changed file with its text at the merge base and at the head. A side that it lacks is empty. */
export interface Versions extends Pick<FileChange, "path" | "oldPath"> {
  old: string;
  now: string;
}

/**
 * Leaves out the credentials that the change only moves or re-indents. They are counted, so a further copy is still
 * reported, and so is one that leaves a place where it was harmless, such as a test's own key.
 */
export async function withoutMoved(
  matches: readonly CheckMatch[],
  files: readonly Versions[],
  scan: CredentialScan,
): Promise<CheckMatch[]> {
  const gained = new Map<string, number>();
  for (const { path, oldPath = path, old, now } of files) {
    for (const [step, file] of [
      [-1, { path: oldPath, text: old }],
      [1, { path, text: now }],
    ] as const) {
      for (const { identity = "" } of checkCredentials(file, () => true, await scan(file.text, file.path))) {
        for (const key of [identity, `${identity} ${path}`]) gained.set(key, (gained.get(key) ?? 0) + step);
      }
    }
  }
  const take = (key: string): boolean => {
    const left = gained.get(key) ?? 0;
    gained.set(key, left - 1);
    return left > 0;
  };
  return matches.filter(
    ({ identity, path }) => identity === undefined || (take(`${identity} ${path}`) && take(identity)),
  );
}
