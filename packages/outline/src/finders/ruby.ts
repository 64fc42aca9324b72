import { type Definition, define, type Head, namesOf } from "../definition.js";
import { type Token, tokenize } from "../lexing/tokens.js";
import { headOf, readMethod, readNamespace, readSymbols, touches } from "../readers/ruby.js";
import { words } from "../readers/statement.js";

const ALWAYS_OPEN = words("def class module begin case do");
/** These open a block at the start of an expression, and are modifiers after one. */
const OPEN_OR_MODIFY = words("if unless while until for");
const LOOPS = words("while until for");
const BEFORE_EXPRESSION = words("= ; , || && | << += -= |= => : * + then else do and or not begin");
const UNFINISHED = words(", . + - * | || && \\");
const DEFINING_CALLS = words("attr_reader attr_writer attr_accessor alias alias_method define_method scope");

/** What is in force between an opening keyword and its `end`. */
interface RubyScope {
  parents: string[];
  inMethod: boolean;
  definition?: Definition;
}

/** The inside of a pair of brackets, in which keywords pair up among themselves. */
interface RubyBlock {
  tokens: readonly Token[];
  scope: RubyScope;
}

/** Finds Ruby's definitions by pairing each opening keyword with its `end`. */
export function findInRuby(skeleton: string): Definition[] {
  const definitions: Definition[] = [];
  const file = tokenize(skeleton, { generics: false });
  const blocks: RubyBlock[] = [{ tokens: file, scope: { parents: [], inMethod: false } }];
  for (let block = blocks.pop(); block; block = blocks.pop()) readBlock(block, definitions, blocks);
  return definitions;
}

function readBlock({ tokens, scope: outermost }: RubyBlock, definitions: Definition[], waiting: RubyBlock[]): void {
  const open: RubyScope[] = [];
  // The `do` of `while ... do` opens nothing more.
  let loopLine = 0;
  // The newest definition that has no `end`, and where its statement stops. Measuring that once keeps long lines linear.
  let endless: { until: number; definition?: Definition } = { until: 0 };

  for (const [at, token] of tokens.entries()) {
    const scope = open.at(-1) ?? outermost;
    if (token.children) waiting.push({ tokens: token.children, scope });
    if (!token.word || !standsAlone(tokens, at)) continue;
    const add = (head: Head, lastLine = token.line): Definition | undefined => {
      const end = Math.max(lastLine, head.signatureEnd ?? head.line);
      const definition = define({ ...head, start: token.line, end }, scope.parents);
      if (definition) definitions.push(definition);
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
        const until = at < endless.until ? endless.until : statementEnd(tokens, at);
        endless = { until, definition: add(head, tokens[until - 1]?.endLine) };
        continue;
      }
      // In `Point = Struct.new(:x) do` the block belongs to the constant.
      const definition = head ? add(head) : at < endless.until ? endless.definition : undefined;
      const parents = definition ? namesOf(definition) : scope.parents;
      open.push({ parents, inMethod: head ? head.kind === "function" : scope.inMethod, definition });
    } else if (!scope.inMethod && at >= endless.until && startsExpression(tokens, at)) {
      const isConstant = /^[A-Z]/.test(token.text) && tokens[at + 1]?.text === "=";
      if (!isConstant && !DEFINING_CALLS.has(token.text)) continue;
      const until = statementEnd(tokens, at);
      const heads = isConstant ? [headOf(token, "value")] : readSymbols(tokens.slice(at, until));
      endless = { until, definition: heads.map((head) => add(head, tokens[until - 1]?.endLine))[0] };
    }
  }
  for (const { definition } of open) if (definition) definition.end = tokens.at(-1)?.endLine ?? definition.end;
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
    // The `=` that ends `alias a= b=` is part of a name.
    const unfinished =
      previous.text === "=" ? at === from + 2 || tokens[from]?.text === "def" : UNFINISHED.has(previous.text);
    if (token.line > previous.endLine && !unfinished && token.text !== "." && !isHeredoc) return at;
  }
}
