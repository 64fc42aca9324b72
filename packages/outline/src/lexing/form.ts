/** One way in which a language writes text that is not code. */
export interface Form {
  kind: "comment" | "string" | "heredoc";
  /** Matches the opening delimiter, in bounded time and without capturing. */
  open: RegExp;
  /** The closing delimiter, or how it follows from the opening one. With "", `open` matches the whole thing. */
  close: string | ((opener: string) => string);
  /** A backslash takes away the next character's meaning. */
  escapes?: boolean;
  /** The closing delimiter, written twice, stands for itself. */
  doubles?: boolean;
  /** It may span lines. Otherwise the end of the line closes it, which contains the harm of misreading one. */
  multiline?: boolean;
  /** Opening and closing delimiters pair up inside it. */
  nests?: boolean;
  /** The closing delimiter means nothing between square brackets, as in a regular expression. */
  classes?: boolean;
  /** What begins interpolated code. It ends in the bracket whose partner ends that code. */
  hole?: string;
  /** A colon outside any brackets ends interpolated code, and a format such as `#x` follows. */
  formats?: boolean;
  /** It is a JSX element, which ends where its tags balance. */
  markup?: boolean;
}

export interface Span {
  start: number;
  end: number;
}

export interface Contents extends Span {
  /** It is the text between JSX tags, which is laid out like code. */
  betweenTags?: boolean;
}

/**
 * Reads on in one comment or string, to its end or into the next `hole` of interpolated code, and adds what is not code
 * to `contents`.
 */
export type BodyReader = (from: number, contents: Contents[]) => { next: number; hole?: true };
