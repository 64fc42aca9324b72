import { expect, it } from "vitest";
import { checkedSuggestion } from "./suggestion.js";

const SCRIPT = ["function pay(user) {", "  const sum = total(user);", "  charge(sum);", "  return sum;", "}"];
const PYTHON = ["def pay(user):", "    for item in user.cart:", "        charge(item)", "    return True"];
const GO = ["func pay() {", "\tcharge(sum)", "}"];
const GUARDED = "  if (sum) {\n    charge(sum);\n  }";

const check = (suggestion, path, lines, start, end = start) =>
  checkedSuggestion(suggestion, { path, lines }, { start, end });

it.each([
  ["a sound one", "  bill(sum);", "  bill(sum);"],
  ["line ends and blank lines around it", "\r\n  bill(sum);\r\n\r\n", "  bill(sum);"],
  ["lost indentation", "bill(sum);", "  bill(sum);"],
  ["too much indentation", "      bill(sum);\n      log();", "  bill(sum);\n  log();"],
  ["a block without indentation", "if (sum) {\n  charge(sum);\n}", GUARDED],
  ["a block whose first line lost it", GUARDED.trim(), GUARDED],
  ["statements of which the first lost it", "check(sum);\n  charge(sum);", "  check(sum);\n  charge(sum);"],
  ["a fence", "```ts\n  bill(sum);\n```\n", "  bill(sum);"],
  ["a code span", "`bill(sum);`", "  bill(sum);"],
  ["the prompt's gutter", "3 +   check(sum);\n4     charge(sum);", "  check(sum);\n  charge(sum);"],
  ["another listing's numbers", "3:   bill(sum);", "  bill(sum);"],
  ["a number after an L", "L3:   bill(sum);", "  bill(sum);"],
  ["a diff", "-  charge(sum);\n+  bill(sum);", "  bill(sum);"],
  ["the line above", "  const sum = total(user);\n  bill(sum);", "  bill(sum);"],
  ["the line below, unindented", "bill(sum);\nreturn sum;", "  bill(sum);"],
  ["the whole function", SCRIPT.join("\n").replace("charge", "bill"), "  bill(sum);"],
])("repairs %s", (_what, suggestion, repaired) => {
  expect(check(suggestion, "a.ts", SCRIPT, 3)).toBe(repaired);
});

it.each([
  ["no change", "  charge(sum);  "],
  ["no change but indentation", "charge(sum);"],
  ["no change but neighbours", SCRIPT.join("\n")],
  ["nothing", " \n"],
  ["a null spelt out", "null"],
  ["prose around a fence", "Use this:\n```ts\nbill(sum);\n```"],
  ["numbers on some lines", "  check(sum);\n3 +   charge(sum);"],
  ["a neighbour out of order", "  return sum;\n  bill(sum);"],
  ["lines left out", "  bill(sum);\n  // ... the rest as before"],
  ["a diff of other lines", "-  charge(all);\n+  bill(sum);"],
  ["a diff with its header", "@@ -3 +3 @@\n-  charge(sum);\n+  bill(sum);"],
  ["a bracket that closes the function", "  bill(sum);\n}\nrefund();"],
  ["tabs among spaces", "if (sum) {\n\tcharge(sum);\n}"],
])("leaves out %s", (_what, suggestion) => {
  expect(check(suggestion, "a.ts", SCRIPT, 3)).toBeUndefined();
});

it.each(["if item.due:\n    charge(item)", "if item.due:\n            charge(item)"])(
  "keeps Python's nesting in %j",
  (suggestion) => {
    expect(check(suggestion, "a.py", PYTHON, 3)).toBe("        if item.due:\n            charge(item)");
  },
);

it("keeps a block's own closing bracket above the function's", () => {
  expect(check("if ok {\n\tcharge(sum)\n}", "a.go", GO, 2)).toBe("\tif ok {\n\t\tcharge(sum)\n\t}");
  expect(check("bill(sum)\n}", "a.go", GO, 2)).toBe("\tbill(sum)");
});

it("keeps a guard's own return above the same one", () => {
  const guard = "        if not item:\n            return True";
  expect(check(guard, "a.py", PYTHON, 3)).toBe(guard);
});

it("takes numbers, signs and fences for code where the cited lines have them", () => {
  expect(check('  1: "uno",', "a.py", ["names = {", '  1: "one",', "}"], 2)).toBe('  1: "uno",');
  expect(check("+ two", "a.md", ["+ one"], 1)).toBe("+ two");
  expect(check("```sh\nls -l\n```", "a.md", ["```sh", "ls", "```"], 1, 3)).toBe("```sh\nls -l\n```");
});

const LONG = Array.from({ length: 99 }, (_, at) => `  step${at + 1}(order);`);

it.each([
  ["two-digit numbers, padded, and blank rows", " 50 +   a();\n 51 +\n\n52\n53:  b();", "  a();\n\n\n\n b();"],
  ["the farthest numbers that are near", "30:   a();\n71:   b();", "  a();\n  b();"],
  ["a tab after a number", "50\t  a();", "  a();"],
  ["an indented fence of tildes", "  ~~~\n  a();\n  ~~~ ", "  a();"],
  ["an indented code span", "  `a();`", "  a();"],
  ["lines of spaces around it", "  \n  a();\n  ", "  a();"],
  ["a diff with context and a blank line", "+  a();\n\n   step50(order);", "  a();\n\n  step50(order);"],
  ["three lines above and two below", [...LONG.slice(46, 49), "  a();", ...LONG.slice(50, 52)].join("\n"), "  a();"],
])("far down a file, repairs %s", (_what, suggestion, repaired) => {
  expect(check(suggestion, "a.ts", LONG, 50)).toBe(repaired);
});

it.each([
  ["a number too low to be its line's", "  29: a(),"],
  ["a number too high", "  72: a(),"],
  ["a number inside a line", "  a(x ? 50: 1);"],
  ["a word that ends in a number", "  case50: a();"],
  ["a fence inside a line", '  a("```");'],
  ["dots in a trailing comment", "  a(); // ... and on"],
  ["a line that begins with an ellipsis", "  … and on"],
  ["a template at the end of a line", "  a = `b`"],
  ["a template at its start", "  `b`.trim();"],
  ["a template on a line of its own among others", "  a(\n  `b`\n  );"],
  ["a line that is three away", "  a();\n  step47(order);\n  step53(order);\n  b();"],
  ["a sign among other lines", "  a = 1\n+ 2;\nb();"],
  ["the most that it may hold", `  ${"a".repeat(7_998)}`],
])("leaves as it is %s", (_what, suggestion) => {
  expect(check(suggestion, "a.ts", LONG, 50)).toBe(suggestion);
});

it.each([
  ["too much", `  ${"a".repeat(7_999)}`],
  ["a padded null", " null\n"],
  ["an elision with no space", "  a();\n  //..."],
  ["an ellipsis alone", "  a();\n  …"],
  ["a fence that is not closed", "```\n  a();\n  b();"],
  ["a fence that is not opened", "  a();\n  b();\n```"],
  ["an empty fence", "```\n```"],
  ["only the line above", "  step49(order);"],
  ["the line two above", "  a();\n  step48(order);"],
  ["the line two below", "  step52(order);\n  a();"],
])("far down a file, leaves out %s", (_what, suggestion) => {
  expect(check(suggestion, "a.ts", LONG, 50)).toBeUndefined();
});

it("goes by all the cited lines", () => {
  expect(check("-b();\n+c();", "a.ts", ["a();", "b();"], 1, 2)).toBe("c();");
  expect(check("+a = b - c;", "a.ts", ["a = b + c;"], 1)).toBe("a = b - c;");
  expect(check("+ two", "a.md", ["list:", "  - one"], 1, 2)).toBe("+ two");
  expect(check("2: b", "a.py", ["a,", "1: a"], 1, 2)).toBe("2: b");
  expect(check("`b`", "a.md", ["see", "`a`"], 1, 2)).toBe("`b`");
  expect(check("if (b) {", "a.ts", ["if (a) {", "}"], 1)).toBe("if (b) {");
  expect(check("b();\n}", "a.ts", ["a();", "}"], 1, 2)).toBe("b();\n}");
  expect(check("a(); \nb();", "a.ts", ["a();", "b();"], 1, 2)).toBeUndefined();
  expect(check("a();\n  b();", "a.ts", ["a();", "b();"], 1, 2)).toBe("a();\n  b();");
});

it("keeps a line that the cited ones share with their neighbour", () => {
  const lines = ["wait(time);", "wait(time);", "send(data);", "wait(time);", "wait(time);"];
  expect(check("wait(time);\npost(data);\nwait(time);", "a.ts", lines, 2, 4)).toBe(
    "wait(time);\npost(data);\nwait(time);",
  );
});

it.each([
  ["an end that closes nothing", "safe(x)\nend", undefined],
  ["an end that closes its own block", "if ok\n  run(x)\nend", "    if ok\n      run(x)\n    end"],
])("judges %s", (_what, suggestion, result) => {
  expect(check(suggestion, "a.rb", ["def f(x)", "  if x", "    run(x)", "  end", "end"], 3)).toBe(result);
});

it("leaves out one that goes on through short lines below", () => {
  const lines = ["function f(x) {", "  run(x);", "  a();", "  b();", "  return 1;", "}"];
  expect(check("  const y = run(x);\n  a();\n  b();\n  return y;", "a.ts", lines, 2)).toBeUndefined();
});
