// Fails when a source file imports against the grain, does what only the adapters or the apps may do, or gives a type
// a name that another has.
import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import ts from "typescript";
import { sharedTypeNames, violationsIn } from "./boundaries.js";

const folders = ["*/*/src", "packages/*/tests", "bench", "scripts", "tests"];
const paths = ts.sys
  .readDirectory(process.cwd(), [".ts"], ["**/*.test.ts"], folders)
  .map((file) => relative(".", file).replaceAll(sep, "/"));
const sources = new Map(paths.map((path) => [path, readFileSync(path, "utf8")]));
const isProduct = (path: string): boolean =>
  /^(?:apps|packages)\/(?!testkit)[^/]+\/src\//.test(path) && !path.endsWith(".fixture.ts");

const violations = [
  ...[...sources].flatMap(([path, text]) => (isProduct(path) ? violationsIn(path, text) : [])),
  ...sharedTypeNames(sources),
];
for (const violation of violations) console.error(violation);
if (violations.length > 0) process.exitCode = 1;
