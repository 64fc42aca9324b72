import type { Definition } from "../definition.js";
import type { Token } from "../lexing/tokens.js";

/** What kind of thing a pair of brackets holds, which decides what counts as a definition there. */
export type Enclosure =
  /** A file or namespace. */
  | "module"
  /** The body of a class or the like. */
  | "members"
  /** Enum constants or fields between commas. After a semicolon come members. */
  | "list"
  /** The properties of an object literal. */
  | "object"
  /** Statements and expressions, where variables are local. */
  | "code";

/** What a statement turns out to define. */
export interface Found {
  /** Without a name nothing is listed, but `body` is still read as `holds`, under `qualifier`. */
  name?: Pick<Token, "text" | "line">;
  kind: Definition["kind"];
  /** A receiver, or what precedes `::` or `.` in the name. */
  qualifier?: string[];
  declaration?: boolean;
  body?: Token;
  /** "code" unless given. */
  holds?: Enclosure;
  /** Its own tokens, if they are not the whole statement. */
  extent?: readonly Token[];
}

/** How one family of languages with braces is read. */
export interface BraceDialect {
  /** `<` and `>` can be brackets. */
  generics: boolean;
  /** Whether a statement is over before `next`, though no semicolon says so. */
  endsBefore(statement: readonly Token[], next: Token, place: Enclosure): boolean;
  /** Mends the statements of a block, where their bounds cannot be told one token ahead. */
  regroup?(statements: Token[][]): Token[][];
  read(statement: readonly Token[], place: Enclosure): Found[];
  /** What the pair at `at` holds when it is no definition's body, given the brackets around. "code" unless given. */
  holds?(statement: readonly Token[], at: number, within: string): Enclosure;
}
