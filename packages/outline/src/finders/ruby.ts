import { type Definition, MAX_PARENTS } from "../definition.js";
import { type Token, tokenize } from "../lexing/tokens.js";
import { words } from "../readers/statement.js";

const ALWAYS_OPEN = words("def class module begin case do");
/** These open a block at the start of an expression, and are modifiers after one. */
const OPEN_OR_MODIFY = words("if unless while until for");
const LOOPS = words("while until for");
const BEFORE_EXPRESSION = words("= ; , || && | << += -= |= => : * + then else do and or not begin");
const UNFINISHED = words(", . + - * | || && \\ =");
const DEFINING_CALLS = words("attr_reader attr_writer attr_accessor alias alias_method define_method scope");

/** What is in force between an opening keyword and its `end`. */
interface Scope {
  parents: string[];
  inMethod: boolean;
  definition?: Definition;
}

/** Finds Ruby's definitions by pairing each opening keyword with its `end`. */
export function findInRuby(skeleton: string): Definition[] {
  const definitions: Definition[] = [];
  const blocks = [
    { tokens: tokenize(skeleton, { generics: false }), scope: { parents: [], inMethod: false } as Scope },
  ];

  for (let block = blocks.pop(); block; block = blocks.pop()) {
    const { tokens } = block;
    const open: Scope[] = [];
    let loopLine = 0;
    // Nothing before this index begins another one-line definition, which keeps long lines linear.
    let readTo = 0;
    let assigned: Definition | undefined;
    for (const [at, token] of tokens.entries()) {
      const scope = open.at(-1) ?? block.scope;
      if (token.children) blocks.push({ tokens: token.children, scope });
      if (!token.word || !standsAlone(tokens, at)) continue;
      const define = (head: Head | undefined, end = token.line): Definition | undefined => {
        if (!head || scope.parents.length + head.qualifier.length > MAX_PARENTS) return undefined;
        const { name, kind, line } = head;
        const signatureEnd = Math.max(line, head.signatureEnd ?? line);
        const place = { line, start: token.line, signatureEnd, end: Math.max(end, signatureEnd) };
        const definition = { name, parents: [...scope.parents, ...head.qualifier], kind, declaration: false, ...place };
        definitions.push(definition);
        return definition;
      };

      if (token.text === "end") {
        const closed = open.pop()?.definition;
        if (closed) closed.end = Math.max(closed.end, token.line);
      } else if (token.text === "do" && loopLine === token.line) {
        loopLine = 0;
      } else if (ALWAYS_OPEN.has(token.text) || (OPEN_OR_MODIFY.has(token.text) && startsExpression(tokens, at))) {
        if (LOOPS.has(token.text)) loopLine = token.line;
        const head = token.text === "def" ? readMethod(tokens, at) : readNamespace(tokens, at);
        if (head?.endless) {
          if (at >= readTo) readTo = statementEnd(tokens, at);
          assigned = define(head, tokens[readTo - 1]?.endLine);
          continue;
        }
        // In `Point = Struct.new(:x) do` the block belongs to the constant.
        const definition = head || at >= readTo ? define(head) : assigned;
        const parents = definition ? [...definition.parents, definition.name] : scope.parents;
        open.push({ parents, inMethod: head ? head.kind === "function" : scope.inMethod, definition });
      } else if (!scope.inMethod && at >= readTo && startsExpression(tokens, at)) {
        const isConstant = /^[A-Z]/.test(token.text) && tokens[at + 1]?.text === "=";
        if (!isConstant && !DEFINING_CALLS.has(token.text)) continue;
        readTo = statementEnd(tokens, at);
        const heads = isConstant ? [headOf(token, "value")] : readSymbols(tokens.slice(at, readTo));
        for (const head of heads) assigned = define(head, tokens[readTo - 1]?.endLine);
      }
    }
    for (const { definition } of open) if (definition) definition.end = tokens.at(-1)?.endLine ?? definition.end;
  }
  return definitions;
}

/** The opening of a definition. */
interface Head {
  name: string;
  kind: Definition["kind"];
  qualifier: string[];
  line: number;
  signatureEnd?: number;
  /** `def name = value`, which has no `end`. */
  endless?: boolean;
}

function headOf({ text, line }: Token, kind: Definition["kind"]): Head {
  return { name: text, kind, qualifier: [], line };
}

function touches(left: Token | undefined, right: Token | undefined): boolean {
  return left !== undefined && right?.line === left.line && right.column === left.column + left.text.length;
}

/** A keyword is only a name in `x.end`, `:end`, `@end`, `end:`, `end?` and `def end`. */
function standsAlone(tokens: readonly Token[], at: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (previous?.text === "." || previous?.text === "def") return previous.text === "." && previous.line !== token?.line;
  if (touches(previous, token) && (previous?.text === ":" || previous?.text === "@")) return false;
  return !(touches(token, next) && (next?.text === ":" || next?.text === "?"));
}

function startsExpression(tokens: readonly Token[], at: number): boolean {
  const previous = tokens[at - 1];
  if (!previous) return true;
  if (previous.endLine < (tokens[at]?.line ?? 0)) return previous.text !== "\\";
  // In `return :* if x` the operator is a symbol.
  return BEFORE_EXPRESSION.has(previous.text) && !(tokens[at - 2]?.text === ":" && touches(tokens[at - 2], previous));
}

function statementEnd(tokens: readonly Token[], from: number): number {
  for (let at = from + 1; ; at++) {
    const [previous, token] = [tokens[at - 1], tokens[at]];
    if (!previous || !token || token.text === ";") return at;
    const isHeredoc = token.text === '"' && token.column === 0;
    if (token.line > previous.endLine && !UNFINISHED.has(previous.text) && token.text !== "." && !isHeredoc) return at;
  }
}

function readMethod(tokens: readonly Token[], keyword: number): Head | undefined {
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

function readNamespace(tokens: readonly Token[], keyword: number): Head | undefined {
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
function readSymbols([call, ...rest]: readonly Token[]): Head[] {
  const tokens = rest[0]?.text === "()" ? (rest[0].children ?? []) : rest;
  const isAttribute = call?.text.startsWith("attr_") ?? false;
  const heads = tokens.flatMap((token, at) => {
    if (!token.word || (tokens[at - 1]?.text !== ":" && call?.text !== "alias")) return [];
    const suffix = isSuffix(token, tokens[at + 1]) ? tokens[at + 1]?.text : "";
    return [{ ...headOf(token, isAttribute ? "value" : "function"), name: token.text + suffix }];
  });
  return isAttribute ? heads : heads.slice(0, 1);
}
