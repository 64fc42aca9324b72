import type { Enclosure, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { indexOfAny, isBraces, qualifierOf, splitAtCommas, words } from "./statement.js";

/** Words that parentheses follow, though they name no function. */
const NOT_NAMES = words(`__attribute__ __declspec __asm__ asm alignas _Alignas decltype typeof sizeof noexcept throw
  void int char long short unsigned float double bool const new if for while switch catch return`);
/** These may name a function, or be followed by a tuple type or a condition. */
const MODIFIERS = words("public private protected internal static async override virtual readonly explicit requires");
const SIGNATURE_END = words("{} = => ; : -> throws where");
const BODY = words("{} =>");
const DECLARATOR_END = words("= => ; : {}");
const IN_EXPRESSIONS = words("new ,");
const OPERATOR = words("operator");
const PARAMETERS = words("()");

/** Capitals suggest a macro, which may stand anywhere in a declaration without being what it declares. */
export function isMacro({ text }: Token): boolean {
  return /^(?:[A-Z_][A-Z\d_]{2,}$|__)/.test(text);
}

/** Reads a function, which no keyword announces: it is the likeliest word that parameters follow. */
export function readFunction(tokens: readonly Token[], place: Enclosure): Found[] | undefined {
  const named = readOperator(tokens) ?? likeliestName(tokens);
  if (!named || tokens.some((token) => token.text === "typedef")) return undefined;
  const { at } = named;
  const destructor = tokens[at - 1]?.text === "~";
  const { qualifier, first } = qualifierOf(tokens, destructor ? at - 1 : at);
  const opener = tokens[indexOfAny(tokens, BODY, at)];
  // Braces may also initialize members before a constructor's body.
  const body = opener?.text === "{}" ? tokens.findLast(isBraces) : opener;
  const typed = first > 0;
  if (place === "code" && (!typed || !body || isExpression(tokens))) return [];
  if (!body && !typed && (place === "module" || isMacro(named.name))) return [];
  if (tokens.some((token, index) => index < at && token.text === "delegate"))
    return [{ name: named.name, kind: "type" }];

  if (!typed && place === "module" && qualifier.length === 0 && isMacro(named.name)) {
    return [{ name: named.name, ...namedByArguments(tokens[at + 1]), kind: "function", body }];
  }

  const name = { text: destructor ? `~${named.name.text}` : named.name.text, line: named.name.line };
  return [{ name, kind: "function", qualifier, body, declaration: !body }];
}

/** `new Task() { ... }`, or arguments such as `a, b(c), {}`. */
function isExpression(tokens: readonly Token[]): boolean {
  return indexOfAny(tokens, IN_EXPRESSIONS) < indexOfAny(tokens, SIGNATURE_END);
}

/** A macro that opens a function is told what to call it: `HANDLER(open)`, `TEST(Cart, Total)`. */
function namedByArguments(pair: Token | undefined): Pick<Found, "name" | "qualifier"> {
  const [first, comma, second, more] = pair?.children ?? [];
  if (!first?.word || (comma && comma.text !== ",")) return {};
  return second?.word && !more ? { name: second, qualifier: [first.text] } : { name: first };
}

function readOperator(tokens: readonly Token[]): { name: Token; at: number } | undefined {
  const at = indexOfAny(tokens, OPERATOR);
  const keyword = tokens[at];
  const end = indexOfAny(tokens, PARAMETERS, at + 2);
  if (!keyword || end >= tokens.length || at > indexOfAny(tokens, SIGNATURE_END)) return undefined;
  const symbols = tokens.slice(at + 1, end).map(({ word, text }) => (word ? ` ${text}` : text));
  return { name: { ...keyword, text: `operator${symbols.join("")}` }, at };
}

function likeliestName(tokens: readonly Token[]): { name: Token; at: number } | undefined {
  let best: { name: Token; at: number; score: number } | undefined;
  for (let index = 1, end = indexOfAny(tokens, SIGNATURE_END); index < end; index++) {
    const parameters = tokens[index];
    if (parameters?.text !== "()") continue;
    let at = tokens[index - 1]?.text === "<>" ? index - 2 : index - 1;
    // `name OF((int a))` wraps the parameters for old compilers.
    const wrapped = parameters.children?.length === 1 && parameters.children[0]?.text === "()";
    if (wrapped && at > 1 && tokens[at - 1]?.word && !NOT_NAMES.has(tokens[at]?.text ?? "")) at--;
    // `(name)(int a)` keeps a macro of the same name from expanding.
    const name =
      tokens[at]?.text === "()" && tokens[at]?.children?.length === 1 ? tokens[at]?.children?.[0] : tokens[at];
    if (!name?.word || NOT_NAMES.has(name.text) || isPointer(parameters, tokens[index + 1])) continue;
    if (MODIFIERS.has(name.text) && index + 1 < end) continue;
    // No parameter begins with a literal, so `printflike(1, 2)` is a macro whatever its case.
    const takesLiteral = /^["\d]/.test(parameters.children?.[0]?.text ?? "");
    const score =
      (isMacro(name) || takesLiteral ? 0 : 4) + (at > 0 ? 2 : 0) + (tokens[index + 1]?.text === "()" ? -3 : 0);
    if (!best || score > best.score || (score === best.score && score < 4 && name.line > best.name.line)) {
      best = { name, at, score };
    }
  }
  return best;
}

/** The first parentheses of `int (*callback)(void)`. */
function isPointer(pair: Token, next: Token | undefined): boolean {
  const declares = next?.text === "()" || next?.text === "[]";
  return pair.text === "()" && declares && (pair.children?.some((token) => token.text === "*") ?? false);
}

/** Reads variables, fields, properties and typedefs: a type, then names between commas. */
export function readVariables(tokens: readonly Token[], place: Enclosure): Found[] {
  const kind = tokens.some((token) => token.text === "typedef") ? "type" : "value";
  if (place === "code" && kind === "value") return [];
  const declaration = tokens.some((token) => token.text === "extern");
  const found: Found[] = [];
  for (const [index, part] of splitAtCommas(tokens).entries()) {
    const declarator = part.slice(0, indexOfAny(part, DECLARATOR_END));
    const name = declaredName(declarator);
    if (!name || (index === 0 && name === declarator[0])) break;
    const { qualifier } = qualifierOf(declarator, declarator.indexOf(name));
    found.push({ name, kind, qualifier, declaration });
  }
  return found;
}

function declaredName(declarator: readonly Token[]): Token | undefined {
  const inner = declarator.find((token, at) => token.text === "()" && declarator[at + 1]?.children);
  if (inner) return inner.children?.findLast((token) => token.word);
  const names = declarator.filter((token, at) => token.word && !(isMacro(token) && declarator[at + 1]?.text === "()"));
  const [before, last] = [names.at(-2), names.at(-1)];
  // In `int count UNUSED` an attribute follows the name.
  return last?.text.startsWith("__") && names.length > 2 && before && !NOT_NAMES.has(before.text) ? before : last;
}
