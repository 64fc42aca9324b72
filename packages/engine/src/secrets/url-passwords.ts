import type { Credential } from "./credential.js";
import { isPlaceholder } from "./placeholders.js";

const LOGIN = /:\/\/([^\s:/?#@"'`]{0,100}):([^\s/?#@"'`]{4,200})@([\w.-]{1,253})/g;

/** Interpolation in any language, and the marks with which prose leaves a blank. */
const TEMPLATE = /[{}<>[\]()\\…]|\*\*|\.\.\.|^[$%:]|\$[A-Z_]{2}|%(?![\dA-Fa-f]{2})/;
const STOCK_WORD =
  /p(?:a|@|4|%40)(?:ss|\$\$|55)|pwd|s[e3]cr[e3]t|token|test|^(?:foo|bar|baz|admin|root|guest|user)|hunter2/i;

const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal)$|\.localhost$/i;
/** Reserved for documentation, or with no dot, like the name of a container. */
const MADE_UP_HOST = /(?:^|[.-])(?:example|invalid|test|host|hostname|domain|foo|bar)(?:\.|$)|^[^.]*$/i;

/** Passwords in `scheme://user:password@host`, for any scheme. secretlint's rules know five. */
export function findUrlPasswords(text: string): Credential[] {
  // This is asked of every line in a prompt, and matchAll costs far more to start than this does.
  if (!text.includes("://")) return [];
  const found: Credential[] = [];
  for (const { 1: user = "", 2: password = "", 3: host = "", index } of text.matchAll(LOGIN)) {
    if (password === user || TEMPLATE.test(password) || isPlaceholder(password)) continue;
    const typed = password.replace(/%../g, "%");
    const variety = [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(typed)).length;
    const generated = typed.length >= 12 && variety === 3;
    const stock = STOCK_WORD.test(password) || password === "x-oauth-basic";
    const chosen = typed.length >= 8 && variety >= 2 && /\d/.test(typed);
    // People do build real passwords on such words, so one that looks chosen is masked, though not reported.
    if (stock && !chosen) continue;

    const isReal = MADE_UP_HOST.test(host) ? generated && !stock : chosen && (generated || !stock);
    const certain = !LOCAL_HOST.test(host) && isReal;
    const start = index + "://:".length + user.length;
    // What is masked without a finding stops where a shell would start another command.
    const end = start + (certain ? password : password.replace(/[;&|].*/, "")).length;
    // An author chooses the password, so masking it anywhere else would let them hide any name from the model.
    if (end > start)
      found.push({ form: "url-password", name: "a password in a URL", start, end, secrets: [], certain });
  }
  return found;
}
