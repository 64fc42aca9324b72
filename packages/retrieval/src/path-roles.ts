import { posix } from "node:path";

/** What a file is for, as far as its path tells. */
export type Role = "source" | "example" | "test" | "mock" | "vendored" | "generated" | "text";

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py[ix]?|rb|rake|go|rs|java|kts?|scala|groovy|cs|fs|swift|dart|php|[ch](?:pp|xx)?|cc|hh|cu|mm?|zig|lua|exs?|erl|hs|ml|clj|jl|p[lm]|(?:ba|z)?sh|bats|sql|tf|proto|sol)$/;
const TEXT =
  /\.(?:mdx?|markdown|rst|txt|adoc|asciidoc|textile|rdoc|pod|po|json[l5]?|lock|csv|tsv|svg|map|log|patch|diff|snap)$|(?:^|\/)(?:readme|changelog|changes|news|license|copying|authors)$/i;
const VENDORED =
  /(?:^|\/)(?:_?vendor(?:ed)?|node_modules|third[_-]?party|3rdparty|site-packages|bower_components|pods)\//i;
const GENERATED = /(?:^|\/)(?:dist|_*generated_*)\/|[.-](?:min|bundle)\.\w+$|[._](?:generated|pb2?)\.\w+$/i;
const MOCK =
  /(?:^|\/)_*(?:mocks?|fakes?|stubs?|fixtures?|testdata|snapshots)_*\/|(?:^|[/._-])(?:mock|fake|stub)s?[._-][^/]*$|\/(?:Mock|Fake|Stub)[A-Z]\w*\.\w+$/;
const TEST_DIRECTORY = /(?:^|[/.])_*(?:[Tt]ests?|[Ss]pecs?|e2e|testsuite|selftests)_*\/|[a-z]Tests?\/|^t\//;
const TEST_AFFIX =
  /^tests?[_-]|^Test(?=[A-Z])|[._-](?:tests?|spec|unittest|cy)$|(?<=[a-z\d])(?:Tests?|TestCase|IT)$|^tests?$/;
const EXAMPLE = /(?:^|\/)(?:examples?|samples?|demos?|docs?|bench(?:es|marks?)?)\//i;
// Java packages are often named com.example, which says nothing about the code in them.
const PACKAGE_PREFIX = /(?:^|\/)(?:com|org|net)\/example(?=\/)/;
const ENTRY_POINTS = new Set(["index", "mod", "__init__"]);

export function roleOf(path: string): Role {
  if (TEXT.test(path)) return "text";
  if (GENERATED.test(path)) return "generated";
  if (VENDORED.test(path)) return "vendored";
  if (TEST_AFFIX.test(stemOf(path))) return "test";
  if (MOCK.test(path)) return "mock";
  if (TEST_DIRECTORY.test(path)) return "test";
  return EXAMPLE.test(path.replace(PACKAGE_PREFIX, "")) ? "example" : "source";
}

export function isSourcePath(path: string): boolean {
  return SOURCE.test(path);
}

/** The file's name without its last extension. */
export function stemOf(path: string): string {
  return posix.basename(path, posix.extname(path));
}

/** The name that other files import a file by: its own, or for an index.ts and the like its directory's. */
export function moduleOf(path: string): string {
  const stem = stemOf(path);
  const directory = posix.basename(posix.dirname(path));
  return ENTRY_POINTS.has(stem) && directory !== "." && directory !== "" ? directory : stem;
}

/** What a test file is named after: "cart" for cart.test.ts and test_cart.py, "Cart" for CartSpec.scala. */
export function testedStem(path: string): string {
  return stemOf(path)
    .replace(TEST_AFFIX, "")
    .replace(/(?<=[a-z\d])Spec$/, "");
}

/** One spelling for ShoppingCart, shopping_cart and shopping-cart. */
export function loosely(name: string): string {
  return name.replace(/[-_$]/g, "").toLowerCase();
}
