import type { CheckMatch, CredentialScan } from "./check.js";
import { checkCredentials } from "./credentials.js";
import type { Versions } from "./versions.js";

/**
 * Leaves out the credentials that the change only moves or re-indents. They are counted, so a further copy is still
 * reported, and so is one that leaves a place where it was harmless, such as a test's own key.
 */
export async function withoutMoved(
  matches: readonly CheckMatch[],
  files: AsyncIterable<Versions>,
  scan: CredentialScan,
): Promise<CheckMatch[]> {
  const gained = new Map<string, number>();
  for await (const { patch, old, now } of files) {
    const count = async (step: number, path: string, text: string): Promise<void> => {
      for (const { identity = "" } of checkCredentials(path, text, await scan(text, path))) {
        for (const key of [identity, `${identity} ${patch.path}`]) gained.set(key, (gained.get(key) ?? 0) + step);
      }
    };
    await count(-1, patch.oldPath ?? patch.path, old);
    await count(1, patch.path, now);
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
