import { CREDENTIAL_SOURCE } from "../findings/sighting.js";
import { type Credential, identityOf } from "../secrets/credential.js";
import { isEnvPath } from "../secrets/env-files.js";
import type { CheckMatch } from "./check.js";
import { lineCounter } from "./line-counter.js";

/** The words of `integration-tests`, `Shop.Tests` and `APITests`. `latest` is one word. */
const WORD = /[Ee]2[Ee](?![a-z]|E\b)|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const TEST_WORD =
  /^(?:(?:unit|integration|smoke|load)?test(?:s|ing|data|cases?|suites?|utils?|certs?|keys?)?|specs?|e2e|fixtures?)$/i;
const TEST_FILE = /^test_|[._](?:test|spec)\.\w+$/i;

export function checkCredentials(path: string, text: string, credentials: readonly Credential[]): CheckMatch[] {
  // Tests of TLS and of URL handling make up their own keys and passwords. A token, or the key of a Google service
  // account, had to be issued by someone, so it counts there too.
  const issuedOnly = credentials.length > 0 && isForTests(path) && !text.includes(".iam.gserviceaccount.com");
  const lineAt = lineCounter(text);
  const matches: CheckMatch[] = [];

  for (const credential of credentials) {
    if (!credential.certain || (issuedOnly && credential.form !== "token")) continue;
    const start = lineAt(credential.start);
    const secret = text.slice(credential.start, credential.end);
    matches.push({
      check: CREDENTIAL_SOURCE,
      path,
      start,
      end: start + secret.split("\n").length - 1,
      severity: "blocker",
      message: `A credential is committed: ${credential.name}`,
      harm: "Anyone who can read the repository can use it. Revoke it too: removing the line leaves it in the history.",
      identity: identityOf(secret),
    });
  }
  return matches;
}

function isForTests(path: string): boolean {
  const nameAt = path.lastIndexOf("/") + 1;
  const words = path.slice(0, nameAt).match(WORD) ?? [];
  return words.some((word) => TEST_WORD.test(word)) || (TEST_FILE.test(path.slice(nameAt)) && !isEnvPath(path));
}
