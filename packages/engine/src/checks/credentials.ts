import { hashLines } from "@demur/fingerprint";
import type { Credential } from "../secrets/credential.js";
import type { AddsAny, CheckMatch } from "./check.js";
import { lineCounter } from "./line-counter.js";

const TEST_PATH =
  /(?:^|\/)(?:tests?|specs?|__tests__|test[-_]?data|(?:__)?fixtures(?:__)?)\/|(?:^|\/)test_|[._](?:test|spec)\.\w+$/i;

export function checkCredentials(
  { path, text }: { path: string; text: string },
  addsAny: AddsAny,
  credentials: readonly Credential[],
): CheckMatch[] {
  // Tests of TLS and of URL handling make up their own keys and passwords. A token, or the key of a Google service
  // account, had to be issued by someone, so it counts there too.
  const issuedOnly = credentials.length > 0 && TEST_PATH.test(path) && !text.includes(".iam.gserviceaccount.com");
  const lineAt = lineCounter(text);
  const matches: CheckMatch[] = [];

  for (const credential of credentials) {
    if (!credential.certain || (issuedOnly && credential.form !== "token")) continue;
    const start = lineAt(credential.start);
    const lines = text.slice(credential.start, credential.end).split("\n");
    const end = start + lines.length - 1;
    if (!addsAny({ start, end })) continue;
    matches.push({
      check: "credential",
      path,
      start,
      end,
      severity: "blocker",
      message: `A credential is committed: ${credential.name}`,
      harm: "Anyone who can read the repository can use it. Revoke it too: removing the line leaves it in the history.",
      identity: hashLines("", lines),
    });
  }
  return matches;
}
