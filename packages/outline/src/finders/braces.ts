import { type Definition, define, type Head, MAX_PARENTS } from "../definition.js";
import { type Token, tokenize } from "../lexing/tokens.js";
import type { BraceDialect, Enclosure, Found } from "./dialect.js";

/** The inside of a pair of brackets, waiting to be read. */
interface BracketBlock {
  pair: Pick<Token, "text" | "children">;
  place: Enclosure;
  parents: string[];
}

/** Finds definitions where brackets give the structure: splits each block into statements for the dialect to read. */
export function findByBraces(skeleton: string, dialect: BraceDialect): Definition[] {
  const definitions: Definition[] = [];
  const file = { text: "{}", children: tokenize(skeleton, dialect) };
  const blocks: BracketBlock[] = [{ pair: file, place: "module", parents: [] }];

  for (let block = blocks.pop(); block; block = blocks.pop()) {
    let { place } = block;
    for (const statement of statementsOf(block, dialect)) {
      const owners = dialect.read(statement, place);
      const bodies = new Map<Token, BracketBlock>();
      let { parents } = block;
      for (const found of owners) {
        const outer = [...block.parents, ...(found.qualifier ?? [])];
        if (outer.length > MAX_PARENTS) continue;
        const inner = found.name ? [...outer, found.name.text] : outer;
        const definition = found.name && define(headOf(found, found.name, statement), outer);
        if (definition) definitions.push(definition);
        if (owners.length === 1) parents = inner;
        if (found.body) bodies.set(found.body, { pair: found.body, place: found.holds ?? "code", parents: inner });
      }
      for (let at = statement.length - 1; at >= 0; at--) {
        const pair = statement[at];
        if (!pair?.children || isTrivial(pair)) continue;
        const holds = dialect.holds?.(statement, at, block.pair.text) ?? "code";
        blocks.push(bodies.get(pair) ?? { pair, place: holds, parents });
      }
      if (place === "list" && statement.at(-1)?.text === ";") place = "members";
    }
  }
  return definitions;
}

/** Most pairs are plain argument lists, and passing them over saves much of the time. */
function isTrivial({ text, children = [] }: Token): boolean {
  return text !== "{}" && !children.some((token) => token.children);
}

function statementsOf({ pair, place: initial }: BracketBlock, dialect: BraceDialect): Token[][] {
  const statements: Token[][] = [];
  let statement: Token[] = [];
  let place = initial;
  for (const token of pair.children ?? []) {
    if (statement.length > 0 && token.text !== ";" && dialect.endsBefore(statement, token, place)) {
      statements.push(statement);
      statement = [];
    }
    statement.push(token);
    if (token.text === ";" || (token.text === "," && (place === "list" || place === "object"))) {
      if (place === "list" && token.text === ";") place = "members";
      statements.push(statement);
      statement = [];
    }
  }
  if (statement.length > 0) statements.push(statement);
  return dialect.regroup?.(statements) ?? statements;
}

function headOf(found: Found, { text: name, line }: NonNullable<Found["name"]>, statement: readonly Token[]): Head {
  const { kind, declaration, body, extent: tokens = statement } = found;
  // A semicolon may stand further down, to guard the line that it begins.
  const last = tokens.at(tokens.at(-1)?.text === ";" ? -2 : -1);
  const start = Math.min(line, tokens[0]?.line ?? line);
  const end = Math.max(line, last?.endLine ?? line);
  const opens = body?.line ?? (kind === "value" ? line : end);
  return { name, kind, declaration, line, start, signatureEnd: Math.min(end, Math.max(line, opens)), end };
}
