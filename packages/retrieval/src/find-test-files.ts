import { posix } from "node:path";
import { outcomeOf, type Resolution } from "./answer.js";
import { isImport } from "./line-shapes.js";
import { loosely, stemOf, testedStem } from "./path-roles.js";
import { testFileScore } from "./ranking.js";
import { type Search, Shortlist } from "./search.js";
import type { SourceFile } from "./source-file.js";
import { testsStartAt } from "./test-blocks.js";

const MAX_FILES = 4;
const MAX_LINES = 300;

/** Answers `tests:PATH`: the file's own test module, tests named after it, and tests that import it. */
export function findTestFiles(subject: string, module: string, paths: Iterable<string>): Search {
  const stem = stemOf(subject);
  const directory = posix.dirname(subject);
  const isNamedAfter = (path: string): boolean => {
    const tested = loosely(testedStem(path));
    if (tested === loosely(module)) return true;
    // "index.test.ts" and "tests.py" speak only for the directory that they are in.
    const isLocal = [posix.dirname(path), posix.dirname(posix.dirname(path))].includes(directory);
    return isLocal && (tested === loosely(stem) || (tested === "" && posix.dirname(path) === directory));
  };
  const found = new Shortlist<{ file: SourceFile; line: number; score: number }>(MAX_FILES);

  const visit = (file: SourceFile): void => {
    const offset = testsStartAt(file);
    if (offset === undefined) return;
    const isSubject = file.path === subject;
    const imported = isSubject ? "subject" : importOf(file, subject, module);
    const named = isSubject || (offset === 0 && imported !== "namesake" && isNamedAfter(file.path));
    const imports = imported === "subject" && (isSubject || offset === 0);
    if (!named && !imports) return;
    found.offer({ file, line: file.lineAt(offset), score: testFileScore(file.path, subject, { named, imports }) });
  };

  const finish = (): Resolution => {
    const excerpts = found.best
      .filter(({ file, line }) => !file.isLong(line))
      .map(({ file, line }) =>
        file.excerpt(line, file.widen({ start: line, end: line }, { start: line, end: line + MAX_LINES - 1 })),
      );
    return outcomeOf(excerpts, found.offered - excerpts.length);
  };

  const named = [...paths].filter((path) => path === subject || isNamedAfter(path));
  return { word: module, paths: named, visit, finish };
}

/** Whether a file imports the subject, or only another module of the same name. */
function importOf(file: SourceFile, subject: string, module: string): "subject" | "namesake" | undefined {
  let result: "namesake" | undefined;
  for (const { offset, before, after } of file.occurrences(module)) {
    const isOtherName = before.endsWith("-") || /^[-/]/.test(after.replace(/^\/index\b/, ""));
    if (isOtherName || !isImport(file, file.lineAt(offset))) continue;
    const relative = /["'](\.\.?\/[^"']*)$/.exec(before)?.[1];
    if (relative === undefined) return "subject";
    const target = posix.join(posix.dirname(file.path), relative, module);
    if (subject === target || subject.startsWith(`${target}.`) || subject.startsWith(`${target}/`)) return "subject";
    // Tests often import the built copy of a source file.
    if (!/(?:^|\/)(?:dist|build|out)\//.test(target)) result = "namesake";
  }
  return result;
}
