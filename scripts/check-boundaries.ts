// Fails when a source file imports against the grain, or does what only the adapters or the apps may do.
import { readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import ts from "typescript";
import { violationsIn } from "./boundaries.js";

const sources = ts.sys.readDirectory(
  process.cwd(),
  [".ts"],
  ["**/*.test.ts", "**/*.fixture.ts", "packages/testkit"],
  ["*/*/src"],
);
const violations = sources
  .map((file) => relative(".", file).replaceAll(sep, "/"))
  .filter((path) => /^(apps|packages)\//.test(path))
  .flatMap((path) => violationsIn(path, readFileSync(path, "utf8")));

for (const violation of violations) console.error(violation);
if (violations.length > 0) process.exitCode = 1;
