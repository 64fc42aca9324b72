const QUOTES = /['"`´‘’‚“”„«»]/g;
const EMPHASIS = /(?<![\w*])(\*{1,3})([^\s*](?:[^*]{0,200}[^\s*])?)\1(?![\w*])/g;

const PREPOSITION = /(?:\b(?:on|at|in|near|around|from) )?/;
const RANGE = /\d{1,9}(?::\d{1,9})?(?: ?(?:[-–—]|\.\.|to|through) ?l?\d{1,9})?/;
const PLACES = [
  `\\blines ?[#:]? ?${RANGE.source}(?:(?:,? and |, ?| & )${RANGE.source}){0,20}`,
  `\\b(?:line|ln)\\.?(?: number| no\\.?)? ?[#:]? ?${RANGE.source}`,
  // "L2 cache" and "L1 norm" name things, and "example.com:443" names a port.
  `\\bl${RANGE.source}(?![ -](?:cache|norm|loss|regulari))`,
  `(?<![\\w./-])[\\w./-]{1,200}\\.(?!(?:com|org|net|io|dev|local|internal):)[a-z]\\w{0,9}(?::|#l)${RANGE.source}`,
];
const LINE_REFERENCE = new RegExp(`${PREPOSITION.source}(?:${PLACES.join("|")})\\b`, "g");

/** What carries meaning. Everything else is spacing or punctuation. */
const TERMS = [
  // These scripts put no spaces between words, so a space there must not count either.
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  /\d+(?:\.\d+){1,8}/u,
  /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}]){1,256}/u,
  /[-+*/%&|^!<>=]={1,2}|&&|\|\||<<|>>|\+\+|[*/%&\p{Sm}\p{Sc}\p{So}^]/u,
  // These are operators only where prose would not put them.
  /-(?= ?\d)|(?<![\p{L}\p{N}!)])!(?=[\p{L}(_$])|\?\.(?=[\p{L}([_$])|(?<!\?)\?\?(?!\?| ?$)/u,
];
const TERM = new RegExp(TERMS.map((term) => term.source).join("|"), "gu");

/**
 * Reduces a message to its words, numbers and operators, so that case, spacing, quoting, punctuation and references to
 * line numbers make no difference. In doubt a difference is kept: that repeats a comment, where the opposite mistake
 * would hide a defect.
 */
export function normalizeMessage(message: string): string {
  const plain = message.replace(QUOTES, "").normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  return plain.replace(EMPHASIS, "$2").replace(LINE_REFERENCE, " ").match(TERM)?.join(" ") ?? "";
}
