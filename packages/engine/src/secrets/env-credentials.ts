import type { Credential } from "./credential.js";
import type { EnvValue } from "./env-values.js";
import { isPlaceholder } from "./placeholders.js";
import { readsAsWords } from "./words.js";

/** Each is tried on a name's words, in capitals and joined by spaces. */
const PASSWORD_NAME =
  /(?:PASSWORD|PASSWD|PASSPHRASE|SECRET|\b(?:DB|PG|MYSQL|REDIS|SMTP|MAIL|FTP|ADMIN|ROOT|USER)?PASS|.\bPWD?)\d*\b/;
const KEY_NAME =
  /(?:TOKEN|\b(?:API|ACCESS|PRIVATE|SECRET|MASTER|AUTH|APP)?KEYS?|\bCREDENTIALS?|\bSALT|\bPAT|\bAUTH$)\d*\b/;
/** Bundlers ship these to every browser. */
const PUBLIC_NAME = /\b(?:PUBLIC|PUBLISHABLE|PUB|ANON|SITE|VITE|REACT APP|VUE APP|GATSBY)\b/;
/** The value only says something of a secret. */
const ABOUT_A_SECRET =
  /\b(?:FILE|PATH|DIR|URL|URI|ENDPOINT|HOST|DOMAIN|ID|ARN|REF|NAME|USER|USERNAME|EMAIL|HEADER|COOKIE|PARAM|FIELD|PREFIX|TYPE|MODE|METHOD|FORMAT|ALGO|ALGORITHM|HASHER|POLICY|REGEX|PATTERN|PROVIDER|BACKEND|DRIVER|STORE|TABLE|ISSUER|AUDIENCE|SCOPES?|REGION|VERSION|ADDRESS|TTL|TIMEOUT|LIFETIME|EXPIRY|EXPIRATION|EXPIRES(?: IN| AT)?|SECONDS|MS|LENGTH|SIZE|LIMIT|ROUNDS|SUBJECT|MESSAGE|LABEL)$/;

/** What stands in for a secret that is kept elsewhere, or for one that the reader has to fill in. */
const ELSEWHERE =
  /\$\{|\{\{|^\$[A-Z_]+\b|^<.*>$|^\[.*\]$|^%\w+%$|^[*.…]+$|\.\.\.$|^(?:op|vault|ref\+\w+|sm|ssm|arn|encrypted):|^ENC[[(]/;
const FILE_PATH = /^(?:\.{1,2}|~)\/|^\/(?:[a-z._-]+\/)+[\w.-]+$|\.(?:pem|key|crt|json|p12|jks)$/;
const STOCK_WORD =
  /^(?:\d{0,6}|a|an|the|my|some|any|no|not|non|none|null|nil|undefined|empty|unset|unused|set|true|false|yes|on|off|enabled|disabled|required|optional|auto|default|local|dev|development|test|testing|ci|demo|mock|only|just|for|to|be|is|in|it|do|use|production|prod|put|add|enter|insert|paste|fill|generate|generated|change|please|me|this|here|goes|todo|tbd|fixme|x+|foo|bar|baz|abc|super|very|top|long|random|strong|secure|insecure|unsafe|string|value|(?:my|super|test|dev|root|admin)?(?:secret|pass|password|passwd|key|token)+|pwd|api|access|client|session|jwt|app|db|database|user|admin|root|guest|postgres|mysql|mariadb|mongo|redis|rabbitmq|minio|minioadmin|docker|homestead|changeit)$/i;

const SHORTEST = { password: 6, key: 8 };
const LONGEST_NAME = 80;

/** `found`, and those of a `.env` file's values that have a secret's name and hold none of `found`. In order. */
export function withEnvCredentials(found: readonly Credential[], values: readonly EnvValue[]): Credential[] {
  const named: Credential[] = [];
  let next = 0;
  for (const value of values.filter(isSecret)) {
    const { name, start, end } = value;
    while ((found[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    // A rule that knows the shape knows better, as that Stripe's test keys are harmless.
    if ((found[next]?.start ?? end) < end) continue;
    const secrets = cannotBeCode(value.text) ? [value.text] : [];
    const called = `the value of ${name.slice(0, LONGEST_NAME)}`;
    named.push({ form: "env-value", name: called, start, end, secrets, certain: true });
  }
  return [...found, ...named].sort((a, b) => a.start - b.start);
}

export function hasSecretName({ name }: Pick<EnvValue, "name">): boolean {
  const words = spelledOut(name);
  return (
    !ABOUT_A_SECRET.test(words) && (PASSWORD_NAME.test(words) || (KEY_NAME.test(words) && !PUBLIC_NAME.test(words)))
  );
}

function isSecret({ name, text, isLiteral }: EnvValue): boolean {
  if (!hasSecretName({ name })) return false;
  const words = spelledOut(name);
  const value = text.trim();
  // In single quotes, a dollar sign is part of the password.
  if (ELSEWHERE.test(isLiteral ? value.replace(/^\$(?!\{)/, "") : value) || FILE_PATH.test(value)) return false;
  if (isPlaceholder(value) || wordsOf(value).every((word) => STOCK_WORD.test(word))) return false;
  if (PASSWORD_NAME.test(words)) return value.length >= SHORTEST.password;
  // Caches, tables and projects have keys too, and those are plain words.
  const isNamedPlainly = /TOKEN|API|ACCESS|PRIVATE|SIGN|CRYPT|MASTER/.test(words);
  return value.length >= SHORTEST.key && (isNamedPlainly || (value.length >= 12 && !readsAsWords(value)));
}

function spelledOut(name: string): string {
  return wordsOf(name).join(" ").toUpperCase();
}

function wordsOf(text: string): string[] {
  return text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|\P{ASCII}+/gu) ?? [];
}

/** Only such a value is masked outside its file, or an author could hide any code by calling it a password. */
function cannotBeCode(value: string): boolean {
  if (/[\s()[\]{};,<>|?]|&&|=[^=]/.test(value)) return false;
  const isName = /^[\w.$/]+$/.test(value);
  if (!isName) return /\d/.test(value) && /[a-z]/i.test(value) && !readsAsWords(value);
  const isVaried = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value));
  return value.length >= (isVaried ? 10 : 16) && !readsAsWords(value);
}
