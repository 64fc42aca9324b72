import { expect, it } from "vitest";
import { codeOnly } from "./index.js";

it.each([
  ["a.ts", 'f("a\\"b") // c', 'f("    ")     '],
  ["a.ts", "a /* b\nc */ d", "a     \n     d"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
  ["a.ts", "`a ${b('c')} d`", "`  ${b(' ')}  `"],
  ["a.ts", "x = /a/.test(b / c / d)", "x = / /.test(b / c / d)"],
  ["a.jsx", 'x = <A b="c">d {e}</A>', 'x = <A b=" ">  {e}</A>'],
  ["a.ts", "if (a) /}/.test(b)", "if (a) / /.test(b)"],
  ["a.py", 'f"a {b[1:2]:#x}" # c', 'f"  {b[1:2]:   "    '],
  ["a.rs", "f::<'a>('b')", "f::<'a>(' ')"],
  ["a.sh", "cat <<A <<B # c\na\nA\nb\nB\nd", "cat <<A <<B    \n \n \n \n \nd"],
  ["a.sh", "echo $((1 << BITS))\nnext", "echo $((1 << BITS))\nnext"],
  ["a.c", '"never closed\nnext', '"            \nnext'],
  ["a.md", "it's `all` // text", "it's `all` // text"],
])("in %s leaves the code of %j", (path, text, code) => {
  expect(codeOnly(path, text)).toBe(code);
});
