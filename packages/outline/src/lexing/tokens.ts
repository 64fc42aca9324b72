/** A word, an operator, a string, or a pair of brackets with all that is between them. */
export interface Token {
  /** For a string `"`, and for a pair the two brackets: `()`, `[]`, `{}`, `<>`. */
  text: string;
  word: boolean;
  line: number;
  endLine: number;
  column: number;
  children?: Token[];
}

/** A pair of brackets that is still open, or the file itself. */
interface Frame {
  pair: Token;
  tokens: Token[];
  /** Which of the tokens may yet turn out to open type arguments. */
  angles: number[];
}

const TOKEN =
  /\n|([A-Za-z_$\u00aa-\u1fff\u2070-\ufefe][\w$\u00aa-\u1fff\u2070-\ufefe]*|`[^`\n]{1,200}`)|"\s*"|\d\w*|::|[-=]>|<[<=]|[=!]==?|[->+*/%|&^:]=|&&|\|\||\.\.\.|\S/g;
const PAIRS: Record<string, string> = { "(": "()", "[": "[]", "{": "{}", ")": "()", "]": "[]", "}": "{}" };
const BEFORE_OBJECT_TYPE = new Set(["<", ",", "=", "|", "&", ":", "?", "=>", "extends"]);

/** Reads a skeleton into a tree of tokens. With `generics`, angle brackets pair up where they look like brackets. */
export function tokenize(skeleton: string, { generics }: { generics: boolean }): Token[] {
  const file: Token[] = [];
  const outer: Frame[] = [];
  let frame: Frame = { pair: { text: "", word: false, line: 1, endLine: 1, column: 0 }, tokens: file, angles: [] };
  let openBraces = 0;
  let line = 1;
  let lineStart = 0;
  let lastLine = 1;

  const close = (): void => {
    if (frame.pair.text === "{}") openBraces--;
    frame.pair.endLine = lastLine;
    frame = outer.pop() ?? frame;
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(skeleton); match; match = TOKEN.exec(skeleton)) {
    const text = match[0];
    if (text === "\n") {
      line++;
      lineStart = match.index + 1;
      continue;
    }
    lastLine = line;
    if (text === ")" || text === "]" || text === "}") {
      // Braces outrank the other brackets, so that one left unpaired cannot disturb more than its own block.
      if (text === "}" && openBraces > 0) while (frame.pair.text !== "{}") close();
      if (frame.pair.text === PAIRS[text]) close();
      continue;
    }

    const token: Token = { text, word: match[1] !== undefined, line, endLine: line, column: match.index - lineStart };
    if (text[0] === '"') {
      for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
        lineStart = match.index + at + 1;
        line++;
      }
      token.text = '"';
      token.endLine = lastLine = line;
    } else if (token.word) {
      if (text[0] === "`") token.text = text.slice(1, -1);
    } else if (generics && pairAngles(frame, token, skeleton, match.index)) continue;

    frame.tokens.push(token);
    if (text === "(" || text === "[" || text === "{") {
      if (text === "{") openBraces++;
      token.text = PAIRS[text] ?? text;
      token.children = [];
      outer.push(frame);
      frame = { pair: token, tokens: token.children, angles: [] };
    }
  }
  while (outer.length > 0) close();
  return file;
}

/** Keeps track of `<`, and says whether the token was a `>` that made a pair with one. */
function pairAngles({ tokens, angles }: Frame, token: Token, skeleton: string, offset: number): boolean {
  if (token.text === "<") {
    const compares = skeleton[offset - 1] === " " && skeleton[offset + 1] === " ";
    const previous = tokens.at(-1)?.text;
    if (previous === "template" || (!compares && previous !== "operator")) angles.push(tokens.length);
  } else if (angles.length === 0) {
    return false;
  } else if (token.text === ";" || (token.text === "{" && !BEFORE_OBJECT_TYPE.has(tokens.at(-1)?.text ?? ""))) {
    angles.length = 0;
  } else if (token.text === ">") {
    const [opener = token, ...children] = tokens.splice(angles.pop() ?? tokens.length);
    tokens.push({ ...opener, text: "<>", endLine: token.line, children });
    return true;
  }
  return false;
}
