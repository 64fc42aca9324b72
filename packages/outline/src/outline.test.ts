import { describe, expect, it } from "vitest";
import { enclosing, outline } from "./index.js";

/** Each definition as "kind Parent.name start-end", with "?" after a declaration. */
function sketch(path: string, ...lines: string[]) {
  return outline(path, lines.join("\n")).map(
    ({ kind, parents, name, declaration, start, end }) =>
      `${kind} ${[...parents, name].join(".")}${declaration ? "?" : ""} ${start}-${end}`,
  );
}

describe("a definition", () => {
  const text = ["// Apart.", "", "/** Doc. */", "@sealed()", "export class", "  Cart", "  extends Base {", "}"];

  it.each(["\n", "\r\n"])("reaches from its doc comment to its last line, with %j between lines", (ending) => {
    const cart = { name: "Cart", parents: [], kind: "type", declaration: false };
    const source = text.join(ending).replace(`class${ending}  Cart`, `class Cart${ending}`);
    expect(outline("a.ts", source)).toEqual([{ ...cart, start: 3, line: 5, signatureEnd: 7, end: 8 }]);
  });

  it("does not take the comment that trails the line above", () => {
    expect(sketch("a.c", "int a; // of a", "int b;")).toEqual(["value a 1-1", "value b 2-2"]);
  });

  it("is found after a byte order mark", () => {
    expect(sketch("a.py", "\ufeffdef a():", " pass")).toEqual(["function a 1-2"]);
    expect(sketch("a.cs", "\ufeffclass A {", "}")).toEqual(["type A 1-2"]);
  });

  it("runs to the end of a file that never closes it", () => {
    expect(sketch("a.go", "func a() {", "  b(", "  c")).toEqual(["function a 1-3"]);
  });

  it("keeps an unpaired parenthesis from disturbing the next one", () => {
    expect(sketch("a.js", "function a() { b( }", "function c() {}")).toEqual(["function a 1-1", "function c 2-2"]);
  });
});

describe("enclosing", () => {
  const definitions = outline("a.ts", "class A {\n  b() {\n  }\n}\n\nenum C { D }");

  it.each([
    [1, "A"],
    [3, "b"],
    [4, "A"],
    [5, undefined],
    [6, "C"],
  ])("places line %i in %s", (line, name) => {
    expect(enclosing(definitions, line)?.name).toBe(name);
  });
});

describe("TypeScript and JavaScript", () => {
  it("reads members, whatever they are called", () => {
    expect(
      sketch(
        "a.ts",
        "export default abstract class Query<T extends { id: 1 }> {",
        "  static #count = 0",
        "  onClick = async (e: Event): Promise<void> => {",
        "  }",
        "  get size(): { n: number } { return { n: 1 } }",
        "  where(a: string): this",
        "  catch() {}",
        "  async *get() {}",
        "}",
      ),
    ).toEqual([
      "type Query 1-9",
      "value Query.count 2-2",
      "function Query.onClick 3-4",
      "function Query.size 5-5",
      "function Query.where? 6-6",
      "function Query.catch 7-7",
      "function Query.get 8-8",
    ]);
  });

  it("lists nested functions but neither locals nor control flow", () => {
    expect(
      sketch(
        "a.js",
        "const { x } = require('x'), y = require('y');",
        "const run = (a) =>",
        "  a.map(function step(b) {",
        "    const local = 1, inner = b => b;",
        "    switch (b) { case 1: { if (b) { go(); } } }",
        "  });",
      ),
    ).toEqual(["function run 2-6", "function run.step 3-6", "function run.step.inner 4-4"]);
  });

  it("reads object literals and assignments", () => {
    expect(
      sketch(
        "a.js",
        "const api = { users: { list() {} }, drop: function () {}, limit: 1 };",
        "Cart.prototype.total = function () {};",
        "module.exports.load = exports.read = () => {};",
        "module.exports = { save() {} };",
        "export default function () {}",
      ),
    ).toEqual([
      "value api 1-1",
      "function api.drop 1-1",
      "function api.users.list 1-1",
      "function Cart.total 2-2",
      "function load 3-3",
      "function save 4-4",
      "function default 5-5",
    ]);
  });

  it("reads types, enums and namespaces", () => {
    expect(
      sketch("a.ts", "namespace A.B {", "  export const enum E { X = 1 << 2, Y }", "}", "type U =", "  | 1", "  | 2"),
    ).toEqual(["module A.B 1-3", "type A.B.E 2-2", "value A.B.E.X 2-2", "value A.B.E.Y 2-2", "type U 4-6"]);
  });

  it("finds the ends of statements without semicolons", () => {
    expect(sketch("a.ts", "type A<T> = T extends 1 ?", "  2 : 3", "const b = () => {}", "", ";[1].map(b)")).toEqual([
      "type A 1-2",
      "function b 3-3",
    ]);
  });

  it("is not misled by templates, regular expressions or JSX", () => {
    expect(
      sketch(
        "a.tsx",
        "function a() {",
        // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
        "  const t = `} ${b(`{`, { c: '}' })}",
        "  }`, r = /[/}]\\/'/, q = x / 2 + y / 3;",
        "  return <p>Don't {list.map((i) => { return <b key={i} />; })} see https://a.b {t}</p>;",
        "}",
        "const b = <T,>(f: <U>(u: U) => T) => <>",
        '  <List<T> a="}>" // it\'s',
        '  /> src/*.ts :( "` {/* } */}',
        "</>;",
        "function z() {}",
      ),
    ).toEqual(["function a 1-5", "function b 6-9", "function z 10-10"]);
  });
});

it("reads Python", () => {
  expect(
    sketch(
      "a.py",
      "LIMIT: int = 3",
      "class A(Base):",
      "    @overload",
      "    def f(self): ...",
      "    async def f(",
      "self):",
      '        local = f"{id(self):#x} {{" + """',
      "def fake():",
      '"""',
      "# A comment at the margin.",
      "        return 1 + \\",
      "2",
      "",
      "if x:",
      "    def g(): pass",
    ),
  ).toEqual(["value LIMIT 1-1", "type A 2-12", "function A.f? 3-4", "function A.f 5-12", "function g 15-15"]);
});

it("reads Go", () => {
  expect(
    sketch(
      "a.go",
      "const (",
      "  // First.",
      "  A = iota",
      "  _",
      ")",
      "type S[T any] struct { x, y int }",
      "type R interface { Read() error }",
      "func (s *S[T]) Do() interface{} {",
      "  var local = `}` + string('}')",
      "}",
    ),
  ).toEqual([
    "value A 2-3",
    "type S 6-6",
    "value S.x 6-6",
    "value S.y 6-6",
    "type R 7-7",
    "function R.Read? 7-7",
    "function S.Do 8-10",
  ]);
});

it("reads Rust", () => {
  expect(
    sketch(
      "a.rs",
      "#![allow(unused)]",
      "#[derive(Debug)]",
      "pub(crate) struct P<'a> { pub s: Map<&'a str, u8> }",
      "impl<'a> Iterator<Item = u8> for a::P<'a> where Self: Sized {",
      '  pub const unsafe extern "C" fn next(&\'a self) -> char {',
      '    let s = r#""}"#; /* /* } */ } */ \'}\'',
      "  }",
      "}",
      "macro_rules! twice { () => {} }",
      "mod other;",
      "static mut N: u8 = 0;",
    ),
  ).toEqual([
    "type P 2-3",
    "value P.s 3-3",
    "function P.next 5-7",
    "function twice 9-9",
    "module other? 10-10",
    "value N 11-11",
  ]);
});

it("reads Java", () => {
  expect(
    sketch(
      "A.java",
      "enum A {",
      "  ONE(1) { int f() { return 1; } }, TWO;",
      '  @SuppressWarnings({"a"})',
      "  static <T> Map<T, int[]> record(T t) throws E {",
      "    synchronized (t) { run(new Task() { public void go() {} }); }",
      '    String s = """',
      '      }""";',
      "  }",
      "  record P(int x) {}",
      "  abstract void g();",
      "}",
    ),
  ).toEqual([
    "type A 1-11",
    "value A.ONE 2-2",
    "value A.TWO 2-2",
    "function A.ONE.f 2-2",
    "function A.record 3-8",
    "function A.record.go 5-5",
    "type A.P 9-9",
    "function A.g? 10-10",
  ]);
});

it("reads Kotlin", () => {
  expect(
    sketch(
      "a.kt",
      "class A",
      "private constructor(x: Int) : B() {",
      "  val size: Int",
      "    private get() = 1",
      "  companion object { const val N = 1 }",
      "  fun <T> List<T>.`is it`() =",
      "    if (x)",
      // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
      '      "${f("}")}"',
      "    else 2",
      "}",
      "enum class E { X, Y; fun f() {} }",
    ),
  ).toEqual([
    "type A 1-10",
    "value A.size 3-4",
    "value A.N 5-5",
    "function A.List.is it 6-9",
    "type E 11-11",
    "value E.X 11-11",
    "value E.Y 11-11",
    "function E.f 11-11",
  ]);
});

it("reads C#", () => {
  expect(
    sketch(
      "a.cs",
      "namespace N;",
      "public class A<T>(int x) where T : class {",
      "  #region Don't {",
      "  public int Size { get; set; } = 1;",
      "  [Obsolete]",
      '  public (int, int) Pair<U>() where U : struct => F(@"\\""}", $"{x:#,0} {{");',
      "  public delegate void Done();",
      "  #endregion",
      "}",
    ),
  ).toEqual(["type A 2-9", "value A.Size 4-4", "function A.Pair 5-6", "type A.Done 7-7"]);
});

describe("C and C++", () => {
  it("finds functions without a keyword", () => {
    expect(
      sketch(
        "a.c",
        "API(int) __attribute__((pure)) printflike(1, 2) proto(void);",
        "static struct point *",
        "origin(void)",
        "{",
        "  list_for_each(p) { char c = '}'; }",
        "}",
        "int old(a, b) char *a; int b; { }",
        "int (guarded)(int a) { }",
        "TEST(Cart, Total) { }",
      ),
    ).toEqual([
      "function proto? 1-1",
      "function origin 2-6",
      "function old 7-7",
      "function guarded 8-8",
      "function Cart.Total 9-9",
    ]);
  });

  it("reads typedefs, variables and macros", () => {
    expect(
      sketch(
        "a.h",
        "#define OPEN(x) /* a \\",
        "  b */ do { \\",
        "  x",
        "typedef struct {",
        "  void (*done)(int);",
        "} job_t, *job_p;",
        "typedef int (*compare)(int, int);",
        "extern int count;",
        "struct later;",
      ),
    ).toEqual([
      "function OPEN 1-3",
      "value job_t.done 5-5",
      "type job_t 4-6",
      "type job_p 4-6",
      "type compare 7-7",
      "value count? 8-8",
      "type later? 9-9",
    ]);
  });

  it("reads every branch of a conditional, unless they would open the same block twice", () => {
    expect(
      sketch(
        "a.c",
        ...["#ifdef A", "int a() {}", "#else", "int b() {}", "#endif"],
        ...["#if A", "int c(int x) {", "#else", "int c() {", "#endif", "}"],
        ...["#if 0", "int dead() {", "#endif", "int d() {}"],
      ),
    ).toEqual(["function a 2-2", "function b 4-4", "function c 7-11", "function d 15-15"]);
  });

  it("reads classes and qualified names", () => {
    expect(
      sketch(
        "a.cc",
        "namespace n {",
        "template <class T = int> class EXPORT A final : public B<T> {",
        " public:",
        "  ~A() LOCKS(mu);",
        "  bool operator<(const A& a) const { return 1'000; }",
        "};",
        'A<T>::A() : x{1}, y(R"z(})z") {',
        "}",
        "}",
      ),
    ).toEqual([
      "module n 1-9",
      "type n.A 2-6",
      "function n.A.~A? 4-4",
      "function n.A.operator< 5-5",
      "function n.A.A 7-8",
    ]);
  });
});

it("reads Ruby", () => {
  expect(
    sketch(
      "a.rb",
      "class Shop::Cart < Base",
      "  attr_reader :items; alias a= b=",
      "  def self.empty?",
      "    return x.end if a(class: :if, b: %w[end], c: /end/)",
      "    while y do z end",
      '    n = if a then "#{b "end"}" else <<~SQL end',
      "      end",
      "    SQL",
      "  end",
      "  def total = 1",
      "  Row = Struct.new(:a) do",
      "    def []=(k, v); end",
      "  end",
      "end",
    ),
  ).toEqual([
    "type Shop.Cart 1-14",
    "value Shop.Cart.items 2-2",
    "function Shop.Cart.a= 2-2",
    "function Shop.Cart.empty? 3-9",
    "function Shop.Cart.total 10-10",
    "value Shop.Cart.Row 11-13",
    "function Shop.Cart.Row.[]= 12-12",
  ]);
});

it("reads PHP", () => {
  expect(
    sketch(
      "a.php",
      "<p>Don't {</p><?php",
      "final class A {",
      "  private ?int $size = 1;",
      "  #[Pure]",
      "  public static function &make() {",
      "    return f(<<<EOT",
      "      }",
      "      EOT, B::class); # }",
      "  }",
      "}",
    ),
  ).toEqual(["type A 2-10", "value A.size 3-3", "function A.make 4-9"]);
});

it("reads Swift", () => {
  expect(
    sketch(
      "a.swift",
      "enum E { case a(Int), b }",
      "extension Shop.Cart: Equatable {",
      "  @discardableResult",
      "  class func make<T>() -> T",
      "    where T: P {",
      '    #expect(f("\\(g("}"))") {',
      '      #"}"# })',
      "  }",
      "  init?(x: Int) {}",
      "  static func == (a: A, b: A) -> Bool { true }",
      "}",
    ),
  ).toEqual([
    "type E 1-1",
    "value E.a 1-1",
    "value E.b 1-1",
    "function Shop.Cart.make 3-8",
    "function Shop.Cart.init 9-9",
    "function Shop.Cart.== 10-10",
  ]);
});

it("reads shell, known by its first line", () => {
  expect(
    sketch(
      "bin/release",
      "#!/usr/bin/env bash",
      "log::warn() {",
      '  case $# in 1) echo \\\' "$(echo "}")" ;; esac',
      "  cat <<-'EOF'",
      "}",
      "EOF",
      "}",
      "function do-it",
      "{ :; }",
      "readonly ROOT=/",
    ),
  ).toEqual(["function log::warn 2-7", "function do-it 8-9", "value ROOT 10-10"]);
});

describe("other files", () => {
  it.each([
    ["a.md", "# A\n```\n# no\n```\n## B\ntext\n\n# C", ["module A 1-6", "module A.B 5-6", "module C 8-8"]],
    ["a.toml", 'x = 1\n[a."b"]\ny = """\n[no]\n"""\n[[c]]', ['module a."b" 2-5', "module c 6-6"]],
    ["a.yml", "on: push\njobs:\n  test:\n    a: 1", ["value on 1-1", "value jobs 2-4"]],
    ["a.lua", "function M.run()\n  go()\nend\nx = 1", ["function M.run 1-3"]],
    ["a.ex", "defmodule A do\n  def b do\n  end\nend", ["module A 1-4", "function A.b 2-3"]],
    ["a.sql", "CREATE TABLE users (\n  id int\n);", ["type users 1-3"]],
    ["a.proto", "message A {\n  int32 b = 1;\n}", ["type A 1-3"]],
    ["a.txt", "class dismissed\n  early", []],
  ])("%s has a fallback", (path, text, expected) => {
    expect(sketch(path, text)).toEqual(expected);
  });
});

it("reads only the start of a very long line, and keeps the structure around it", () => {
  const bundle = Array.from({ length: 20_000 }, (_, index) => `function f${index}(a){return [a,${index}]};`).join("");
  const definitions = outline("a.js", `${bundle}(function () {\n  run();\n})();\nfunction after() {}\n`);
  expect(definitions.length).toBeLessThan(5000);
  expect(definitions[0]).toMatchObject({ name: "f0", line: 1 });
  expect(definitions.at(-1)).toMatchObject({ name: "after", parents: [], line: 4 });
});
