import type { Credential } from "./credential.js";
import { isPlaceholder } from "./placeholders.js";
import { loadRecognizer, type Recognizer } from "./secretlint.js";
import { VENDORS } from "./vendors.js";

const ANY_PREFIX = new RegExp(VENDORS.map(({ prefix }) => prefix.source).join("|"), "g");

/** Bounded, so that the rules, which were not written for hostile input, never see much at once. */
const CANDIDATE = /[\w.:+/=-]{20,1500}/y;

/** Secrets that have no prefix, and are known by the name that they are assigned to. */
const ASSIGNED = [
  {
    name: "an AWS secret key",
    pattern: /secret_?access_?key["']?[ \t]{0,40}(?:=>|:=|[:=])[ \t]{0,40}["']?([A-Z\d+/]{40})(?![\w+/=(])/gi,
  },
  { name: "an npm token", pattern: /:_authToken ?= ?["']?([\w+/=.-]{32,1500})/g },
];

/** API keys and access tokens. */
export async function findTokens(text: string): Promise<Credential[]> {
  const tokens = await findPrefixed(text);
  const starts = new Set(tokens.map(({ start }) => start));
  for (const { name, pattern } of ASSIGNED) {
    for (const { 0: whole, 1: token = "", index } of text.matchAll(pattern)) {
      const start = index + whole.length - token.length;
      if (!starts.has(start) && looksIssued(token)) tokens.push(credentialAt(text, start, token, name));
    }
  }
  return tokens;
}

async function findPrefixed(text: string): Promise<Credential[]> {
  const tokens: Credential[] = [];
  let recognize: Recognizer | undefined;
  let lastEnd = 0;
  // A prefix that came to nothing is not tried again within the same run, or "sk-sk-sk-…" would be read 500 times.
  const fruitlessUntil = new Map<string, number>();

  for (const { 0: prefix, index } of text.matchAll(ANY_PREFIX)) {
    if (index < Math.max(lastEnd, fruitlessUntil.get(prefix) ?? 0) || !startsWord(text, index)) continue;
    CANDIDATE.lastIndex = index;
    const candidate = CANDIDATE.exec(text)?.[0];
    const vendor = candidate && VENDORS.find((entry) => prefix.search(entry.prefix) === 0);
    if (!vendor) continue;

    let token = vendor.shape?.exec(candidate)?.[0];
    if (!token && vendor.rule) {
      recognize ??= await loadRecognizer();
      token = recognize(vendor.rule, candidate);
    }
    if (token) lastEnd = index + token.length;
    else fruitlessUntil.set(prefix, index + candidate.length);
    if (token && looksIssued(token)) tokens.push(credentialAt(text, index, token, vendor.name));
  }
  return tokens;
}

function startsWord(text: string, index: number): boolean {
  const before = text.slice(Math.max(index - 3, 0), index);
  return !/[A-Za-z\d]$/.test(before) || /(?:\\[nrt]|%[\dA-F]{2})$/.test(before);
}

/** A name such as npm_config_fetch_retry_max_timeout_in_ms can have a token's prefix and length. */
function looksIssued(token: string): boolean {
  const wordsOnly = /^[a-z]+(?:[_.-][a-z]+\d{0,2}){2,}$/.test(token);
  return !wordsOnly && !isPlaceholder(token.replace("https://hooks.slack.com/services/", ""));
}

function credentialAt(text: string, start: number, token: string, name: string): Credential {
  const end = start + token.length;
  return { form: "token", name, start, end, secrets: [token], certain: !mayBePublic(text, start, token) };
}

function mayBePublic(text: string, start: number, token: string): boolean {
  const around = (reach: number): string => text.slice(Math.max(start - reach, 0), start + token.length + reach);
  // Google's keys for browsers and apps are shipped to every user by design.
  if (token.startsWith("AIza")) return /firebase|authDomain|current_key|GCM_SENDER_ID|maps\.google/i.test(around(300));
  // A signed link names its key in the open. Otherwise the same letters may be a stretch of base64.
  if (/^A[KS]IA/.test(token)) return /Credential=A|AWSAccessKeyId=A|[\w+/]{60}/.test(around(60).replace(token, "A"));
  // Stripe's test mode moves no money, and its documentation hands such keys out.
  return /^[sr]k_test_/.test(token);
}
