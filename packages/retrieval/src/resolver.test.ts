import { describe, expect, it } from "vitest";
import { createResolver, type FileTree } from "./index.js";

function treeOf(files: Record<string, string | Buffer>, reads: string[] = []): FileTree {
  return {
    list: async () => Object.keys(files),
    linkTarget: async () => undefined,
    async *read(paths) {
      for (const path of paths) {
        reads.push(path);
        yield { path, bytes: Buffer.from(files[path]) };
      }
    },
  };
}

async function ask(files, name, near = []) {
  const [answer] = await createResolver({ tree: treeOf(files) }).resolve([name], { near });
  return answer;
}

const places = ({ excerpts }) => excerpts.map(({ path, line }) => `${path}:${line}`);
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const filesOf = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

describe("file:", () => {
  const files = { "src/a.txt": "one\ntwo\nthree\n", "empty.txt": "", "logo.png": Buffer.from([137, 80, 0, 1]) };

  it.each([
    ["file:src/a.txt", "one\ntwo\nthree"],
    ["file:src/a.txt#L2-L3", "two\nthree"],
    ["file:src/a.txt#L2", "two"],
    ["file:src/a.txt#L2-99", "two\nthree"],
    ["file:src/a.txt#L2-L1", "one\ntwo"],
    [" `File: ./src//a.txt#L1` ", "one"],
    ["file:`src\\a.txt`#L1", "one"],
    ["file:empty.txt", ""],
  ])("answers %j", async (name, text) => {
    expect(await ask(files, name)).toMatchObject({ request: name, status: "attached", excerpts: [{ text }] });
  });

  it.each(["file:src/a.txt#L4", "file:src", "file:", "file:src/*", "file:$(rm -rf /x)", "src/a.txt", "url:src/a.txt"])(
    "finds nothing for %j",
    async (name) => {
      expect(await ask(files, name)).toEqual({ request: name, status: "not_found", excerpts: [], more: 0 });
    },
  );

  it("never attaches a binary file, by any kind of name", async () => {
    expect((await ask(files, "file:logo.png")).status).toBe("unavailable");
    expect((await ask({ "a.py": "def total():\n  pass\n\0" }, "symbol:total")).status).toBe("not_found");
  });

  it("reads UTF-16", async () => {
    const answer = await ask({ "a.cs": Buffer.from("\uFEFFclass A {}\n", "utf16le") }, "file:a.cs");
    expect(answer.excerpts[0].text).toBe("class A {}");
  });
});

describe("symbol:", () => {
  const total = "export function total(cart) {\n  return cart.sum;\n}\n";

  it("gives the whole definition with its doc comment and little else", async () => {
    const text = `${numbered(9, (n) => `const a${n} = 1;`)}\n\n/** Sums. */\n${total}\n${numbered(9, (n) => `const b${n} = 1;`)}`;
    const [excerpt] = (await ask({ "a.ts": text }, "symbol:total")).excerpts;
    expect(excerpt).toMatchObject({ line: 12, start: 9, end: 16 });
    expect(excerpt.text).toBe(text.split("\n").slice(8, 16).join("\n"));
  });

  it("puts source before tests, mocks and copies", async () => {
    const paths = ["z/cart.ts", "test/cart.ts", "__mocks__/cart.ts", "vendor/cart.ts", "dist/cart.js"];
    const answer = await ask(Object.fromEntries(paths.map((path) => [path, total])), "symbol:total");
    expect(answer.excerpts.map(({ path }) => path)).toEqual(paths.slice(0, 4));
    expect(answer.more).toBe(1);
  });

  it("puts a body before a declaration, and leaves out uses and comments", async () => {
    const files = {
      "a.c": "/* int total(void) { } */\nint main(void) {\n  return total();\n}\n",
      "b.h": "int total(void);\n",
      "c.c": "static int\ntotal(void)\n{\n  return 1;\n}\n",
    };
    expect(places(await ask(files, "symbol:total", ["b.h"]))).toEqual(["c.c:2", "b.h:1"]);
  });

  it("prefers what is near the asking file", async () => {
    const files = { "a/x.ts": total, "b/c/x.ts": total, "b/d/x.ts": total };
    expect(places(await ask(files, "symbol:total", ["b/d/y.ts"]))).toEqual(["b/d/x.ts:1", "b/c/x.ts:1", "a/x.ts:1"]);
  });

  const shop = {
    "a.py": "class Order:\n    def total(self):\n        return 1\n",
    "b.py": "class Cart:\n    def total(self):\n        return 2\n",
    "tax/rates.py": "def total():\n    return 3\n",
  };

  it.each(["Cart.total", "Cart::total", "Cart#total", "shop\\Cart::total()", "$cart->total", "`Cart<T>.total`"])(
    "respects the qualifier of %s",
    async (name) => {
      const answer = await ask(shop, `symbol:${name}`);
      expect(answer).toMatchObject({ excerpts: [{ path: "b.py", within: "Cart" }], more: 0 });
    },
  );

  it("takes a module for a qualifier, and does not pass off another type's method", async () => {
    expect(places(await ask(shop, "symbol:tax.rates.total"))).toEqual(["tax/rates.py:1"]);
    expect((await ask(shop, "symbol:Invoice.total")).status).toBe("not_found");
  });

  it.each(["tota", "Total", "tot.*", ".*", "total|x", "[t]otal", "total\ncart", "-e total"])(
    "takes %j literally",
    async (name) => {
      expect((await ask({ "a.ts": total }, `symbol:${name}`)).status).toBe("not_found");
    },
  );

  it("falls back on a field, but never on a mere mention", async () => {
    const files = { "a.rs": "struct Cart {\n    pub total: u32,\n}\n// subtotal\nfn f() { subtotal(); }\n" };
    expect(places(await ask(files, "symbol:Cart.total"))).toEqual(["a.rs:2"]);
    expect((await ask(files, "symbol:subtotal")).status).toBe("not_found");
  });

  it("finds a method of a mixin", async () => {
    const text = "module.exports = (base) => class extends base {\n  async total (o = {}) {\n    return 1\n  }\n}\n";
    expect(places(await ask({ "a.js": text }, "symbol:total"))).toEqual(["a.js:2"]);
  });

  it("finds the one definition among very many users, and counts very many definitions", async () => {
    const padding = numbered(100, (n) => `// line ${n} of a long and rather dull comment`);
    const users = filesOf(200, (n) => [`a/${n}.ts`, `${padding}\nconst x = total(1);\n`]);
    expect(places(await ask({ ...users, "z.ts": total }, "symbol:total"))).toEqual(["z.ts:1"]);
    const copies = filesOf(200, (n) => [`a/${n}.ts`, `${padding}\n${total}`]);
    expect((await ask(copies, "symbol:total")).more).toBe(196);
  });
});

describe("callers:", () => {
  it("gives uses with the definitions around them, and no definition, comment, string or import", async () => {
    const files = {
      "a.ts": "export function total() {\n  return 1;\n}\n",
      "b.ts":
        'import {\n  total,\n} from "./a";\n// total\nclass Till {\n  pay() {\n    log("total");\n    return total();\n  }\n}\n',
      "c.ts": "const subtotal = totals + $total;\n",
      "README.md": "Call total() first.\n",
    };
    expect(await ask(files, "callers:total")).toMatchObject({
      excerpts: [{ path: "b.ts", line: 8, start: 6, end: 9, within: "Till.pay" }],
      more: 0,
    });
  });

  it("sees a call inside an interpolated string", async () => {
    expect(places(await ask({ "a.py": 'def show():\n    print(f"{total()} due")\n' }, "callers:total"))).toEqual([
      "a.py:2",
    ]);
  });

  it("falls back on imports, which may hide a use behind an alias", async () => {
    expect(places(await ask({ "a.py": "from cart import total as t\nt()\n" }, "callers:total"))).toEqual(["a.py:1"]);
  });

  it("merges uses that lie close together, within one definition only", async () => {
    const files = { "a.py": "def f():\n    total()\n    total()\ndef g():\n    total()\ntotal()\n" };
    const { excerpts } = await ask(files, "callers:total");
    expect(excerpts.map(({ start, end, within }) => [start, end, within])).toEqual([
      [1, 3, "f"],
      [4, 5, "g"],
      [6, 6, undefined],
    ]);
  });

  it("is bounded, and does not let one file crowd out the others", async () => {
    const files = { "a.py": numbered(50, (n) => `def f${n}():\n    total()\n`), "z.py": "total()\n" };
    const answer = await ask(files, "callers:total");
    expect(answer.excerpts).toHaveLength(20);
    expect(answer.excerpts[1].path).toBe("z.py");
    expect(answer.more).toBe(31);
  });

  it("keeps minified lines out", async () => {
    const minified = "total(1);".repeat(50_000);
    const answer = await ask({ "a.js": `${minified}\ntotal(2);\n${minified}\n` }, "callers:total");
    expect(answer).toMatchObject({ excerpts: [{ text: "total(2);" }], more: 2 });
  });

  it("follows the qualifier", async () => {
    const files = {
      "a.rs": "fn a() { Order::total(); }\n",
      "b.rs": "fn b() { x.total(); }\n",
      "c.rs": "fn c() { Cart::total(); }\n",
    };
    expect(places(await ask(files, "callers:Cart::total"))).toEqual(["c.rs:1", "b.rs:1"]);
  });
});

describe("tests:", () => {
  const rust =
    "pub fn total() {}\nfn pay() { total() }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn sums() {\n        total();\n    }\n}\n";

  it("gives the whole test that uses a name", async () => {
    const test = `it("sums", () => {\n${numbered(15, () => "  prepare();")}\n  expect(total()).toBe(1);\n});`;
    const files = { "a.ts": "total();\n", "a.test.ts": `it("other", () => {\n  other();\n});\n${test}\nafter();\n` };
    expect((await ask(files, "tests:total")).excerpts).toMatchObject([{ path: "a.test.ts", text: test }]);
  });

  it("looks in a Rust file's own test module", async () => {
    expect((await ask({ "src/cart.rs": rust }, "tests:total")).excerpts).toMatchObject([
      { line: 8, within: "tests.sums" },
    ]);
    expect((await ask({ "src/cart.rs": rust }, "tests:src/cart.rs")).excerpts).toMatchObject([{ start: 4, end: 10 }]);
  });

  it.each([
    ["src/cart.ts", "src/cart.test.ts"],
    ["src/cart/index.ts", "src/cart/__tests__/index.ts"],
    ["shop/cart.py", "tests/test_cart.py"],
    ["cart.go", "cart_test.go"],
    ["lib/shopping_cart.rb", "spec/shopping_cart_spec.rb"],
    ["src/main/Cart.java", "src/test/CartTest.java"],
    ["Shop/Cart.cs", "Shop.Tests/CartTests.cs"],
  ])("ties %s to %s by name", async (subject, test) => {
    const files = { [subject]: "x\n", [test]: "y\n", "tests/test_carton.py": "z\n" };
    expect(places(await ask(files, `tests:${subject}`))).toEqual([`${test}:1`]);
  });

  it("ties a test to the file that it imports, and not to a namesake", async () => {
    const files = {
      "a/cart.ts": "",
      "b/cart.ts": "",
      "b/cart.test.ts": 'import { x } from "./cart.js";\n',
      "test/checkout.ts": 'import {\n  x,\n} from "../a/cart.js";\n',
      "test/prose.ts": "// cart\n",
    };
    expect(places(await ask(files, "tests:a/cart.ts"))).toEqual(["test/checkout.ts:1"]);
  });
});

it("reads each file once for all names, and answers in order", async () => {
  const reads = [];
  const tree = treeOf({ "a.py": "def f():\n    g()\n", "test_a.py": "f()\n" }, reads);
  const names = ["symbol:f", "callers:g", "symbol:g", "tests:f", "tests:a.py", "symbol:f"];
  const answers = await createResolver({ tree }).resolve(names);
  expect(answers.map(({ request }) => request)).toEqual(names);
  expect(answers.filter(({ status }) => status !== "attached")).toMatchObject([{ request: "symbol:g" }]);
  expect(reads).toEqual(["a.py", "test_a.py"]);
});

it("answers many names at once as it does one by one", async () => {
  const words = [...Array.from({ length: 40 }, (_, n) => `f${n}`), "größe", "empty?"];
  const files = filesOf(words.length, (n) => [`${n}.rb`, `def ${words[n]}\n  ${words.at(n - 1)}\nend\n`]);
  const names = words.flatMap((word) => [`symbol:${word}`, `callers:${word}`]);
  const together = await createResolver({ tree: treeOf(files) }).resolve(names);
  expect(together.filter(({ status }) => status !== "attached")).toEqual([]);
  expect(together).toEqual(await Promise.all(names.map((name) => ask(files, name))));
});

describe("a policy that is still on its way", () => {
  const files = { "a.py": "def total():\n    pass\n", "secret.py": "def total():\n    pass\n" };

  it("lets the search begin, and holds for all that is read", async () => {
    const reads = [];
    let grant: (policy: object) => void;
    const policy = new Promise((resolve) => {
      grant = resolve;
    });
    const narrow = async () => {
      setImmediate(() => grant({ privatePaths: ["secret.py"] }));
      return Object.keys(files);
    };
    const [answer] = await createResolver({ tree: { ...treeOf(files, reads), narrow }, policy }).resolve([
      "symbol:total",
    ]);
    expect(places(answer)).toEqual(["a.py:1"]);
    expect(reads).toEqual(["a.py"]);
  });

  it("reads nothing if it fails to come", async () => {
    const reads = [];
    const resolver = createResolver({ tree: treeOf(files, reads), policy: Promise.reject(new Error("invalid")) });
    await expect(resolver.resolve(["symbol:total", "file:a.py"])).rejects.toThrow("invalid");
    expect(reads).toEqual([]);
  });
});

describe("string:", () => {
  it("finds the text where it is a whole literal, outside documents", async () => {
    const files = {
      "a.py": "port = env('APP.PORT')\n",
      "b.go": 'log("APP.PORT is unset")\n// APP.PORT\nget("APPxPORT")\n',
      "notes.md": 'Set "APP.PORT".\n',
    };
    expect(places(await ask(files, 'string:"APP.PORT"'))).toEqual(["a.py:1"]);
  });
});

describe("onlyAlike", () => {
  it.each([
    ["a.ts", ["b.js:1"]],
    ["a.test.ts", ["b.js:1", "b.test.js:1"]],
  ])("searches source in the language of %s, and files of its role", async (asking, expected) => {
    const tree = treeOf({ "b.js": "pay();\n", "b.test.js": "pay();\n", "b.py": "pay()\n" });
    const [answer] = await createResolver({ tree }).resolve(["callers:pay"], { near: [asking], onlyAlike: true });
    expect(places(answer)).toEqual(expected);
  });
});
