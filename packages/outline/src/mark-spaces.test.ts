import { expect, it } from "vitest";
import { markSpaces } from "./mark-spaces.js";

it.each([
  ["a.ts", 'f( a, "b c" );', 'f( a, "b␣c" );'],
  ["a.ts", 'f("a\tb");', 'f("a␣9b");'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the code under test
  ["a.ts", "f(`a ${ b } c`);", "f(`a␣${ b }␣c`);"],
  ["a.tsx", "const a = <p>\n  Pay  now\n</p>;", "const a = <p>\n  Pay␣now\n</p>;"],
  ["a.py", 'x = """a b\n c"""', 'x = """a␣b\n␣c"""'],
  ["a.sh", "  rm  -rf $dir | tee log", "  rm␣-rf␣$dir | tee␣log"],
  ["a.css", ".a .b > p { width: calc(1% - 2px); }", ".a␣.b > p { width: calc(1%␣- 2px); }"],
  ["Dockerfile", "RUN rm /tmp /x", "RUN␣rm␣/tmp␣/x"],
  ["ci.yml", "run: rm -r a", "run:␣rm␣-r␣a"],
])("in %s, marks %j as %j", (path, code, marked) => {
  expect(markSpaces(path, code)).toBe(marked);
});
