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
  pair?: Token;
  tokens: Token[];
  /** Which of the tokens may yet turn out to open type arguments. */
  angles: number[];
}

const WORD = /[A-Za-z_$\u00aa-\u1fff\u2070-\ufefe][\w$\u00aa-\u1fff\u2070-\ufefe]*|`[^`\n]{1,200}`/y;
const LONGER = /"\s*"|\d\w*|::|[-=]>|<[<=]|[=!]==?|[->+*/%|&^:]=|&&|\|\||\.\.\./y;
const NEWLINE = 10;
const SPACE = 32;
const NO_BREAK_SPACE = 0xa0;
const BYTE_ORDER_MARK = 0xfeff;
/** Past this a line is data or a bundle, whose tokens would take fifty times its size. Only its structure is kept. */
const LAST_COLUMN = 100_000;
const BEFORE_OBJECT_TYPE = new Set(["<", ",", "=", "|", "&", ":", "?", "=>", "extends"]);

/** Reads a skeleton into a tree of tokens. With `generics`, angle brackets pair up where they look like brackets. */
export function tokenize(skeleton: string, { generics }: { generics: boolean }): Token[] {
  const file: Token[] = [];
  const outer: Frame[] = [];
  let frame: Frame = { tokens: file, angles: [] };
  let openBraces = 0;
  let line = 1;
  let lineStart = 0;
  let lastLine = 1;

  const close = (): void => {
    const { pair } = frame;
    if (pair?.text === "{}") openBraces--;
    if (pair) pair.endLine = lastLine;
    frame = outer.pop() ?? frame;
    if (pair && pair.column > LAST_COLUMN && pair.line === lastLine) frame.tokens.pop();
  };

  for (let at = 0; at < skeleton.length; at++) {
    const code = skeleton.charCodeAt(at);
    if (code === NEWLINE) {
      line++;
      lineStart = at + 1;
    }
    if (code <= SPACE || code === BYTE_ORDER_MARK || code === NO_BREAK_SPACE) continue;

    lastLine = line;
    const pair = pairOf(skeleton.charAt(at));
    if (pair && skeleton[at] === pair[1]) {
      // Braces outrank the other brackets, so that one left unpaired cannot disturb more than its own block.
      if (pair === "{}" && openBraces > 0) while (frame.pair?.text !== "{}") close();
      if (frame.pair?.text === pair) close();
      continue;
    }

    const start = at;
    const wordEnd = pair ? undefined : endOf(WORD, skeleton, at);
    const end = pair ? at + 1 : (wordEnd ?? endOf(LONGER, skeleton, at) ?? at + 1);
    const text = pair ?? skeleton.slice(at, end);
    const children = pair ? [] : undefined;
    const token: Token = { text, word: wordEnd !== undefined, line, endLine: line, column: at - lineStart, children };
    at = end - 1;
    if (text[0] === '"') {
      for (let inside = text.indexOf("\n"); inside >= 0; inside = text.indexOf("\n", inside + 1)) {
        lineStart = start + inside + 1;
        line++;
      }
      token.text = '"';
      token.endLine = lastLine = line;
    } else if (token.word) {
      if (text[0] === "`") token.text = text.slice(1, -1);
    } else if (generics && token.column <= LAST_COLUMN && pairAngles(frame, token, skeleton, start)) continue;

    const endsStatement = text === ";" && frame.tokens.at(-1)?.text !== ";";
    if (token.column > LAST_COLUMN && !children && !endsStatement) continue;
    frame.tokens.push(token);
    if (children) {
      if (pair === "{}") openBraces++;
      outer.push(frame);
      frame = { pair: token, tokens: children, angles: [] };
    }
  }
  while (outer.length > 0) close();
  return file;
}

function pairOf(char: string): string | undefined {
  if (char === "(" || char === ")") return "()";
  if (char === "{" || char === "}") return "{}";
  return char === "[" || char === "]" ? "[]" : undefined;
}

function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Keeps track of `<`, and says whether the token was a `>` that made a pair with one. */
function pairAngles({ tokens, angles }: Frame, token: Token, skeleton: string, offset: number): boolean {
  if (token.text === "<") {
    const compares = skeleton[offset - 1] === " " && skeleton[offset + 1] === " ";
    const previous = tokens.at(-1)?.text;
    if (previous === "template" || (!compares && previous !== "operator")) angles.push(tokens.length);
  } else if (angles.length === 0) {
    return false;
  } else if (token.text === ";" || (token.text === "{}" && !BEFORE_OBJECT_TYPE.has(tokens.at(-1)?.text ?? ""))) {
    angles.length = 0;
  } else if (token.text === ">") {
    const [opener = token, ...children] = tokens.splice(angles.pop() ?? tokens.length);
    tokens.push({ ...opener, text: "<>", endLine: token.line, children });
    return true;
  }
  return false;
}
