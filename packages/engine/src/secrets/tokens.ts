import type { Credential } from "./credential.js";
import { longRunsIn } from "./long-runs.js";
import { isPlaceholder } from "./placeholders.js";
import { loadSecretlint, type TokenMatch } from "./secretlint.js";
import { randomRunsOf, readsAsWords } from "./words.js";

/** What secretlint does not know. The first group is the token. */
const SHAPES: readonly (readonly [name: string, pattern: RegExp])[] = [
  ["an Anthropic key", /(sk-ant-(?:api|admin|oat|ort)\d\d-[\w-]{80,})/g],
  ["an AWS access key", /(A[KS]IA[A-Z\d]{16})\b/g],
  ["a Google API key", /(AIza[\w-]{35})(?![\w-])/g],
  ["a Google OAuth client secret", /(GOCSPX-[\w-]{28})(?![\w-])/g],
  ["an OpenAI key", /(sk-(?:proj|svcacct|admin)-[\w-]{48,})/g],
  ["an OpenRouter key", /(sk-or-v1-[\da-f]{64})\b/g],
  ["a PyPI token", /(pypi-AgEIcHlwaS5vcmc[\w-]{50,})/g],
  ["a SendGrid key", /(SG\.[\w-]{22}\.[\w-]{43})(?![\w-])/g],
];

/** Secrets that have no prefix, and are known by the name that they are assigned to. */
const ASSIGNED: typeof SHAPES = [
  [
    "an AWS secret key",
    /secret_?access_?key["']?[ \t]{0,40}(?:=>|:=|[:=])[ \t]{0,40}["']?([A-Z\d+/]{40})(?![\w+/=(])/gi,
  ],
  ["an npm token", /:_authToken ?= ?["']?([\w+/=.-]{32,1500})/g],
];
const ASSIGNED_NAME = /secret_?access_?key|:_authToken/i;

const SHORTEST_TOKEN = 20;
/** secretlint's rules overflow the stack on megabytes of hostile text, so they get pieces of whole lines or words. */
const PIECE = /.{1,65536}[^\n]{0,65536}[\w.:+/=-]{0,16384}/gs;
const LONGEST_UNCUT = 65_536;
/** The letter in "\n" or "%3D" is no part of the word that follows it. */
const ESCAPE = /\\[nrt]|%[\dA-F]{2}/g;

let secretlint: ReturnType<typeof loadSecretlint> | undefined;

/** API keys and access tokens. */
export async function findTokens(text: string): Promise<Credential[]> {
  const tokens: Credential[] = [];
  if (!(await mayHoldToken(text))) return tokens;
  for (const { 0: written, index: offset } of text.matchAll(PIECE)) {
    const piece = unescaped(written);
    const assigned = new Set(matchesOf(ASSIGNED, piece));
    const matches = [...(await prefixedIn(piece)), ...assigned];
    let lastEnd = 0;
    for (const match of matches.sort((a, b) => a.start - b.start)) {
      const { name, start, end } = match;
      if (start < lastEnd || /[A-Za-z\d]/.test(piece.charAt(start - 1))) continue;
      lastEnd = end;
      const token = piece.slice(start, end);
      const secrets = assigned.has(match) ? randomRunsOf(token) : [token];
      if (secrets.length === 0 || !looksIssued(token)) continue;
      const certain = !mayBePublic(text, offset + start, token);
      tokens.push({ form: "token", name, start: offset + start, end: offset + end, secrets, certain });
    }
  }
  return tokens;
}

/** Dozens of patterns each read all that they are given, so they first get only the stretches that are long enough. */
async function mayHoldToken(text: string): Promise<boolean> {
  if (ASSIGNED_NAME.test(text)) return true;
  const runs = longRunsIn(text, SHORTEST_TOKEN);
  // It would be cut at other places here than in the scan itself.
  if (runs.some((run) => run.length > LONGEST_UNCUT)) return true;
  for (const piece of runs.join("\n").match(PIECE) ?? []) {
    if ((await prefixedIn(unescaped(piece))).length > 0) return true;
  }
  return false;
}

async function prefixedIn(piece: string): Promise<TokenMatch[]> {
  secretlint ??= loadSecretlint();
  return [...matchesOf(SHAPES, piece), ...(await secretlint)(piece)];
}

function unescaped(piece: string): string {
  return piece.replace(ESCAPE, (sequence) => " ".repeat(sequence.length));
}

function matchesOf(shapes: typeof SHAPES, text: string): TokenMatch[] {
  return shapes.flatMap(([name, pattern]) =>
    Array.from(text.matchAll(pattern), ({ 0: whole, 1: token = "", index }) => {
      const end = index + whole.length;
      return { name, start: end - token.length, end };
    }),
  );
}

/** A name such as npm_config_fetch_retry_max_timeout_in_ms can have a token's prefix and length. */
function looksIssued(token: string): boolean {
  const isName =
    /^[a-z]+(?:[_.-][a-z]+\d{0,2}){2,}$|^(?:xox.|xapp)-\D/.test(token) ||
    // These shapes are loose, or are masked without a finding, which would hide a name in silence.
    (/^(?:SG\.|AIza|[sr]k_test_)/.test(token) && readsAsWords(token));
  return token.length >= SHORTEST_TOKEN && !isName && !isPlaceholder(token.replace(/^https:.*?services\//, ""));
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
