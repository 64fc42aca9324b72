import { readFile } from "node:fs/promises";
import { shellWord } from "../output/advice.js";

export const HOOK_COMMAND = 'demur hook pre-push "$@"';

/** `self` starts this very installation, for an editor or a git client whose PATH does not hold it. */
export function hookScript(self: readonly string[]): string {
  return `#!/bin/sh
# Reviews each pushed branch. "git push --no-verify" skips it.
if command -v demur >/dev/null 2>&1; then
  exec ${HOOK_COMMAND}
fi
exec ${self.map(shellWord).join(" ")} hook pre-push "$@"
`;
}

export async function callsDemur(hookPath: string): Promise<boolean> {
  return /^[^#\n]*demur\S* hook pre-push/m.test(await readFile(hookPath, "utf8").catch(() => ""));
}
