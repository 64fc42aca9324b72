import { describe, expect, it } from "vitest";
import { findingIn, pushed } from "./push.fixture.js";
import { Reach } from "./reach.js";

const PAY = "function pay(order) {|  open(order);|»  take(order, LIMIT);|  close(order);|}";
const gap = (lines) => Array.from({ length: lines }, (_, line) => `step${line}();|`).join("");

async function reached(before, after, { fields, unreadable, ...options } = {}) {
  const [old, now] = [
    { "a.ts": PAY, ...before },
    { "a.ts": PAY, ...after },
  ];
  const { trail, files } = await pushed(old, now, options);
  const cited = findingIn(now);
  const finding = { ...cited, surroundings: findingIn(old).surroundings, ...fields };
  const changes = new Reach(trail, files, (path) => path !== unreadable).changesFor(finding);
  return changes.map(({ sign, code }) => sign + code.trim());
}
const inB = (before, after, options) => reached({ "b.ts": before }, { "b.ts": after }, options);
const inA = (before, after, options) => reached({ "a.ts": before }, { "a.ts": after }, options);

describe("in another file, reach takes in", () => {
  it.each([
    ["a caller", "function f() {|  pay(1);|}", "function f() {|  x();|  pay(1);|}", ["+x();"]],
    ["a call that was removed", "function f() {|  y();|  pay(1);|}", "function f() {|  y();|}", ["-pay(1);"]],
    ["a callee", "function take() {|  x();|  y();|}", "function take() {|  y();|}", ["-x();"]],
    [
      "a constant that the lines name",
      "export const LIMIT = 1;",
      "export const LIMIT = 2;",
      ["+export const LIMIT = 2;"],
    ],
    [
      "a function nested in a caller",
      "function f() {|  pay(1);|  function g() {|  }|}",
      "function f() {|  pay(1);|  function g() {|    x();|  }|}",
      ["+x();"],
    ],
    [
      "loose lines up to three from a call",
      `${gap(3)}pay(1);|${gap(3)}end();`,
      `far();|${gap(3)}pay(1);|x();|${gap(3)}end();|late();`,
      ["+x();"],
    ],
    [
      "a caller without a name",
      `app.get("/", () => {|${"  y();|".repeat(6)}  pay(1);|});|app.put("/", () => {|${"  y();|".repeat(6)}});`,
      `app.get("/", () => {|  x();|${"  y();|".repeat(6)}  pay(1);|});|app.put("/", () => {|${"  y();|".repeat(6)}  z();|});`,
      ["+x();"],
    ],
    ["no function that only the rest of its function calls", "function open() {|}", "function open() {|  x();|}", []],
    ["no namesake of its function", "function pay() {|}", "function pay() {|  x();|}", []],
    [
      "no method beside a caller",
      "class A {|  f() { pay(1); }|  g() {|  }|}",
      "class A {|  f() { pay(1); }|  g() {|    x();|  }|}",
      [],
    ],
    ["no gap above a callee", "x();|function take() {|}", "function take() {|}", []],
    ["no line beside an import", 'import { pay } from "./a";', 'import { pay } from "./a";|x();', []],
    ["no import that was removed", 'const { pay } = require("./a");|y();', "y();", []],
    ["no re-export", 'export { pay } from "./a";', 'export { pay } from "./a";|x();', []],
    ["no caller in a comment", "function f() {|  // pay(1);|}", "function f() {|  // pay(1);|  x();|}", []],
    ["no test beside the code", "function testPay() {|  pay(1);|}", "function testPay() {|  x();|  pay(1);|}", []],
    [
      "no test that an annotation marks",
      "class A {|  @Test|  f() {|    pay(1);|  }|}",
      "class A {|  @Test|  f() {|    x();|    pay(1);|  }|}",
      [],
    ],
    ["no line of brackets", "function f() {|  pay(1);|}", "function f() {|  {|  pay(1);|  }|}", []],
  ])("%s", async (_what, before, after, lines) => {
    expect(await inB(before, after)).toEqual(lines);
  });

  it.each([
    "import pay",
    "  from a import pay",
    "use a::pay;",
    "#include <pay.h>",
    "# include <pay.h>",
    "  export * as pay",
    "export{ pay }",
  ])("no line beside %j", async (line) => {
    expect(await inB(line, `${line}|x();`)).toEqual([]);
  });

  it.each(["reuse(pay);", "x.import(pay);", "exports(pay);"])("a line beside %j", async (line) => {
    expect(await inB(line, `${line}|x();`)).toEqual(["+x();"]);
  });

  it.each(["a.test.ts", "guide.md"])("no caller in %s", async (path) => {
    expect(await reached({ [path]: "pay(1);" }, { [path]: "x();|pay(1);" })).toEqual([]);
  });

  it("each method for itself", async () => {
    const text = (extra) => `class A {|  f() {|${extra}a();|  }|  g() {|${extra}pay(1);|  }|}`;
    expect(await inB(text(""), text("x();|"))).toEqual(["+x();"]);
  });

  it("a function whose call has moved into a helper", async () => {
    const after = "function f() {|  x();|  g();|}|function g() {|  y();|  pay(1);|}";
    expect(await inB("function f() {|  pay(1);|}|function g() {|  y();|}", after)).toContain("+x();");
  });

  it("no function that the cited line has left, though that line names its new home", async () => {
    const before = { "a.ts": "function pay() {|  y();|}", "b.ts": "function f() {|  z();|»  pay(risk);|}" };
    const after = { "a.ts": "function pay() {|  y();|»  pay(risk);|}", "b.ts": "function f() {|  x();|  z();|}" };
    expect(await reached(before, after)).toEqual([]);
  });

  it("a caller whose removed call reads like the cited line, which stayed", async () => {
    const own = { "a.ts": "function walk(node) {|»  walk(node);|}" };
    const caller = (call) => ({ ...own, "b.ts": `function f() {|  ${call}(node);|}` });
    expect(await reached(caller("walk"), caller("visitOnce"))).toContain("+visitOnce(node);");
  });

  it("a caller that was deleted with its file", async () => {
    expect(await reached({ "b.ts": "pay(1);" }, {})).toEqual(["-pay(1);"]);
  });

  it("nothing that no model may read", async () => {
    expect(await inB("pay(1);", "x();|pay(1);", { unreadable: "b.ts" })).toEqual([]);
  });

  it.each([
    ["the type of its constructor", "class Cart {|  constructor() {|»    take();|  }|}", ["+x();"]],

    ["no type for a method", "class Cart {|  add() {|»    take();|  }|}", []],
  ])("what uses a type: %s", async (_what, text, lines) => {
    expect(
      await reached({ "a.ts": text, "b.ts": "new Cart();" }, { "a.ts": text, "b.ts": "x();|new Cart();" }),
    ).toEqual(lines);
  });

  it("a related file under its new name", async () => {
    const fields = { related: ["b.ts"] };
    expect(await reached({ "b.ts": gap(9) }, { "c.ts": `x();|${gap(9)}` }, { fields })).toEqual(["+x();"]);
  });
});

describe("in its own file, reach takes in", () => {
  it.each([
    [
      "the first and last lines of its function",
      PAY.replace("(order) {", "(sum) {").replace("|}", "|x(); }"),
      ["-function pay(order) {", "+function pay(sum) {", "+x(); }"],
    ],
    ["nothing above or below it", `y();|${PAY}|z();`, []],
    ["no copy of its own lines", PAY.replace("|}", "|  take(order, LIMIT);|}"), []],
    [
      "a line that now stands on its other side",
      "function pay(order) {|  close(order);|  open(order);|»  take(order, LIMIT);|}",
      ["+close(order);"],
    ],
  ])("%s", async (_what, after, lines) => {
    expect(await inA(PAY, after)).toEqual(lines);
  });

  it("the lines that were removed from its function, and none from elsewhere", async () => {
    const text = (extra) =>
      `${extra("a")}${gap(3)}function pay(order) {|${extra("b")}»  take(order);|${extra("c")}}|${gap(3)}${extra("d")}end();`;
    expect(
      await inA(
        text((name) => `${name}();|`),
        text(() => ""),
      ),
    ).toEqual(["-b();", "-c();"]);
  });

  it("a caller of the function around its own", async () => {
    const own = { "a.ts": "function pay() {|  function inner() {|»    take();|  }|}" };
    expect(await reached({ ...own, "b.ts": "pay();" }, { ...own, "b.ts": "x();|pay();" })).toEqual(["+x();"]);
  });

  it("of a class that moved, only what is new in its method", async () => {
    const text = (extra) => `class A {|  f() {|    x();|  }|  pay() {|${extra}    open();|»    take();|  }|}`;
    const after = { "a.ts": gap(29), "b.ts": text("    x();|") };
    expect(await reached({ "a.ts": gap(29) + text("") }, after)).toEqual(["+x();"]);
  });

  it("of a function that moved to another file, only what is new", async () => {
    const after = { "a.ts": gap(9), "b.ts": PAY.replace("|»", "|  x();|»") };
    expect(await reached({ "a.ts": gap(9) + PAY }, after)).toEqual(["+x();"]);
  });

  it.each([
    [
      "a line that is there once more",
      "open(order);|»take(order, LIMIT);|close(order);|log();|open(order);",
      ["+open(order);", "+open(order);"],
    ],
    [
      "the lines that changed places",
      "open(order);|»take(order, LIMIT);|log();|close(order);",
      ["+log();", "+close(order);"],
    ],
  ])("of a function that moved, only %s", async (_what, body, lines) => {
    const pay = (text) => `function pay(order) {|${text}|}`;
    const before = { "a.ts": gap(19) + pay("open(order);|»take(order, LIMIT);|close(order);|log();") };
    expect(await reached(before, { "a.ts": gap(19), "b.ts": pay(body) })).toEqual(lines);
  });

  it("of a function that was renamed as it moved, no line that it had", async () => {
    const after = { "a.ts": gap(9), "b.ts": PAY.replace("pay", "charge") };
    expect(await reached({ "a.ts": gap(9) + PAY }, after)).toEqual(["+function charge(order) {"]);
  });
});

describe("with the old commit gone, reach takes in", () => {
  const lost = { lost: true };
  it.each([
    ["a new line above", PAY.replace("|»", "|  x();|»"), ["+x();"]],
    ["a new line below", PAY.replace("|  close", "|  x();|  close"), ["+x();"]],
    ["no line past the farthest known one", PAY.replace("|}", "|  x();|}"), []],
    ["no line on a side where none is known", PAY.replace("close(order);", "x();|y();"), []],
  ])("%s", async (_what, after, lines) => {
    expect(await inA(PAY, after, lost)).toEqual(lines);
  });

  it("nothing for a finding without surroundings", async () => {
    expect(await inA(PAY, PAY.replace("|»", "|  x();|»"), { ...lost, fields: { surroundings: undefined } })).toEqual(
      [],
    );
  });
});

it.each([
  ["a.rb", "def show|»  render if allowed?(user)|end", "def allowed?(user)|  true|end"],
  ["a.rb", "def wipe!(id)|»  delete(id)|end", "def destroy|  wipe!(id)|end"],
  ["a.sh", "main() {|»  wipe-dir $1|}", "wipe-dir() {|  rm -r $1|}"],
])("reach goes by names that hold more than a word, in %s", async (path, own, other) => {
  const files = (text) => ({ "a.ts": "", [path]: own, [`lib/${path}`]: text });
  expect(await reached(files(other), files(other.replace("|", "|  check|")))).toEqual(["+check"]);
});

it("reach takes in the removal of one of a function's two equal lines", async () => {
  const text = (early) => `function f() {|  if (a) {|    unlock(m);|  }|  log();|${early}  wait();|»  write(x);|}`;
  expect(await inA(text("  unlock(m);|"), text(""))).toEqual(["-unlock(m);"]);
});

describe("in Python, reach takes in", () => {
  const lines = (indent) => [
    "def f(x):",
    "    if debug:",
    "        log(x)",
    `${indent}check(x)`,
    "    wait()",
    "»    run(x)",
  ];
  const inPython = (before, after) =>
    reached({ "a.ts": "", "a.py": before.join("|") }, { "a.ts": "", "a.py": after.join("|") });

  it("a line that leaves a block", async () => {
    expect(await inPython(lines("        "), lines("    "))).toEqual(["+check(x)"]);
  });

  it("no line that is only indented with its function", async () => {
    const caller = (margin) => [`${margin}def g():`, `${margin}    check(1)`, `${margin}    f(1)`];
    const own = lines("    ");
    expect(await inPython([...own, ...caller("")], [...own, "if True:", ...caller("    ")])).not.toContain("+check(1)");
  });
});
