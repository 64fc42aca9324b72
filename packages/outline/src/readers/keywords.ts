import type { Definition } from "../definition.js";
import type { Enclosure, Found } from "../finders/dialect.js";
import type { Token } from "../lexing/tokens.js";
import { afterAnnotations, indexOfAny, isBraces, unannotated, words } from "./statement.js";

/** The words that announce a definition in some language, and what each announces. */
export type Keywords = ReadonlyMap<string, Definition["kind"]>;

export function keywords(lists: Partial<Record<Definition["kind"], string>>): Keywords {
  const kinds = ["function", "type", "module", "value"] as const;
  return new Map(kinds.flatMap((kind) => lists[kind]?.split(" ").map((word) => [word, kind] as const) ?? []));
}

const NOT_MODIFIERS = words("import use new return if guard while for else throw await try switch match echo");
const BODY = words("{} =");
const HOLDS: Record<Definition["kind"], Enclosure> = {
  function: "code",
  type: "members",
  module: "module",
  value: "code",
};

/** Reads `modifiers keyword Receiver.name ... body`, the shape of a definition in most newer languages. */
export function readByKeyword(
  statement: readonly Token[],
  place: Enclosure,
  known: Keywords,
): (Found & { keyword: string }) | undefined {
  const announced = findKeyword(statement, known);
  if (!announced) return undefined;
  const { keyword, kind } = announced;
  if (kind === "value" && place === "code") return undefined;

  const qualifier: string[] = [];
  let at = announced.nameAt;
  for (;;) {
    let dot = at + 1;
    if (statement[dot]?.text === "<>") dot++;
    if (statement[dot]?.text === "?") dot++;
    if (statement[dot]?.text !== "." || !statement[dot + 1]?.word) break;
    qualifier.push(statement[at]?.text ?? "");
    at = dot + 1;
  }
  const body = statement[indexOfAny(statement, BODY, at)];
  const declaration = kind === "function" && !body;
  return { keyword, name: statement[at], kind, qualifier, body, declaration, holds: HOLDS[kind] };
}

/** Of the words that a statement opens with, the last keyword that a name follows: `enum class A`, `const fn a`. */
function findKeyword(
  statement: readonly Token[],
  known: Keywords,
): { keyword: string; kind: Definition["kind"]; nameAt: number } | undefined {
  let found: ReturnType<typeof findKeyword>;
  for (const [at, token] of unannotated(statement, "@#")) {
    if (!found && NOT_MODIFIERS.has(token.text)) break;
    // Modifiers may take an argument: pub(crate), extern "C".
    if (!token.word && (found?.kind === "value" ? token.text !== '"' : found || !/^(?:\(\)|")$/.test(token.text)))
      break;
    const kind = known.get(token.text);
    if (!kind) continue;
    const nameAt = /^(?:<>|&|!|mut|ref)$/.test(statement[at + 1]?.text ?? "") ? at + 2 : at + 1;
    if (statement[nameAt]?.word) found = { keyword: token.text, kind, nameAt };
  }
  return found;
}

/** Reads an enum constant or a field: the first word, after any annotations and `pub`. */
export function readListItem(statement: readonly Token[]): Found[] {
  let at = afterAnnotations(statement, "@#[");
  if (statement[at]?.text === "pub") at += statement[at + 1]?.text === "()" ? 2 : 1;
  const name = statement[at];
  const body = statement.find(isBraces);
  return name?.word ? [{ name, kind: "value", body, holds: "members" }] : [];
}
