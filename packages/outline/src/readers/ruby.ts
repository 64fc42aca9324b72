import { type Head, MAX_PARENTS } from "../definition.js";
import type { Token } from "../lexing/tokens.js";

interface RubyHead extends Head {
  /** `def name = value`, which has no `end`. */
  endless?: boolean;
}

export function headOf({ text, line }: Token, kind: Head["kind"]): Head {
  return { name: text, kind, line };
}

export function touches(left: Token | undefined, right: Token | undefined): boolean {
  return left !== undefined && right?.line === left.line && right.column === left.column + left.text.length;
}

export function readMethod(tokens: readonly Token[], keyword: number): RubyHead | undefined {
  const owner = tokens[keyword + 2]?.text === "." ? tokens[keyword + 1]?.text : undefined;
  let at = keyword + (owner ? 3 : 1);
  const first = tokens[at];
  if (!first) return undefined;
  let name = first.text;
  // The rest of `empty?`, `name=`, `[]=` or `<=>`.
  while (name.length < first.text.length + 2 && isSuffix(tokens[at], tokens[at + 1])) name += tokens[++at]?.text;
  if (tokens[at + 1]?.text === "()") at++;
  return {
    ...headOf(first, "function"),
    name,
    qualifier: owner && owner !== "self" ? [owner] : [],
    signatureEnd: tokens[at]?.endLine,
    endless: tokens[at + 1]?.text === "=",
  };
}

function isSuffix(previous: Token | undefined, token: Token | undefined): boolean {
  return touches(previous, token) && /^[?!=~@*>]$/.test(token?.text ?? "");
}

export function readNamespace(tokens: readonly Token[], keyword: number): RubyHead | undefined {
  const opener = tokens[keyword]?.text;
  if (opener !== "class" && opener !== "module") return undefined;
  const qualifier: string[] = [];
  let at = tokens[keyword + 1]?.text === "::" ? keyword + 2 : keyword + 1;
  for (; tokens[at + 1]?.text === "::" && qualifier.length <= MAX_PARENTS; at += 2)
    qualifier.push(tokens[at]?.text ?? "");
  const name = tokens[at];
  return name?.word ? { ...headOf(name, opener === "class" ? "type" : "module"), qualifier } : undefined;
}

/** The methods that `attr_reader :a, :b` or `alias new old` makes. */
export function readSymbols([call, ...rest]: readonly Token[]): Head[] {
  if (call?.text === "alias" && !rest[rest[0]?.text === ":" ? 1 : 0]?.word) return [];
  const tokens = rest[0]?.text === "()" ? (rest[0].children ?? []) : rest;
  const isAttribute = call?.text.startsWith("attr_") ?? false;
  const heads = tokens.flatMap((token, at) => {
    if (!token.word || (tokens[at - 1]?.text !== ":" && call?.text !== "alias")) return [];
    const suffix = isSuffix(token, tokens[at + 1]) ? tokens[at + 1]?.text : "";
    return [{ ...headOf(token, isAttribute ? "value" : "function"), name: token.text + suffix }];
  });
  return isAttribute ? heads : heads.slice(0, 1);
}
