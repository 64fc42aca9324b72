import { indentOf } from "./line-shapes.js";
import type { LineSpan } from "./name.js";
import { roleOf } from "./path-roles.js";
import type { SourceFile } from "./source-file.js";

const MAX_TEST_LINES = 80;
const INLINE_TESTS = /#\[(?:cfg\((?:all\()?test\b[^\n]{0,200}\s{1,200}(?:pub )?mod \w+ \{|(?:\w+::)?test[\](])/;
// Tests that are a call with a block, and so no definition.
const TEST_CALL = /^\s*(?:it|test|specify|scenario|t\.Run|Deno\.test|TEST(?:_[A-Z]+)?)(?:\.\w+)*[\s(]/;

/** The offset at which a file's tests begin: 0 in a test file, the test module in Rust source, else undefined. */
export function testsStartAt(file: SourceFile): number | undefined {
  const role = roleOf(file.path);
  if (role === "test") return 0;
  return role === "source" && file.path.endsWith(".rs") ? INLINE_TESTS.exec(file.text)?.index : undefined;
}

/** The whole test around a line, if there is one of modest length. */
export function testAround(file: SourceFile, line: number): LineSpan | undefined {
  const scope = file.scopeAt(line);
  const test = testCallAround(file, line) ?? (scope?.kind === "function" ? scope : undefined);
  return test && test.end - test.start < MAX_TEST_LINES ? file.widen({ start: line, end: line }, test) : undefined;
}

function testCallAround(file: SourceFile, line: number): LineSpan | undefined {
  let indent = Number.POSITIVE_INFINITY;
  for (let start = line; start > Math.max(0, line - MAX_TEST_LINES); start--) {
    const text = file.lines(start);
    if (text.trim() === "" || indentOf(text) >= indent) continue;
    indent = indentOf(text);
    if (TEST_CALL.test(text) && !/^\s*\w+\s+[-+:]?=/.test(text)) return { start, end: blockEnd(file, start, indent) };
  }
  return undefined;
}

function blockEnd(file: SourceFile, start: number, indent: number): number {
  let end = start;
  for (let line = start + 1; line <= Math.min(file.lineCount, start + MAX_TEST_LINES); line++) {
    const text = file.lines(line);
    if (text.trim() === "") continue;
    if (indentOf(text) <= indent) return indentOf(text) === indent && /^\s*(?:[})]|end\b)/.test(text) ? line : end;
    end = line;
  }
  return end;
}
