import { execFileSync } from "node:child_process";
import { createRepo, gitEnvironment, type TestRepo } from "@demur/testkit/git";

type FileTexts = [path: string, text: string][];

/** A repository whose last commit edits two of the eight functions in each of `count` files. */
export function editedFiles(count: number): TestRepo {
  const tree = (edited: boolean): FileTexts =>
    Array.from({ length: count }, (_, file) => [pathOf(file), sourceOf(file, edited)]);
  return repoOf(tree(false), tree(true));
}

/** A repository whose last commit adds `count` files of about `bytes` each. */
export function addedFiles(count: number, bytes: number): TestRepo {
  const line = (file: number): string => `export const value${file} = "${"text ".repeat(10)}";\n`;
  const added: FileTexts = Array.from({ length: count }, (_, file) => [
    pathOf(file),
    line(file).repeat(Math.ceil(bytes / line(file).length)),
  ]);
  return repoOf([], added);
}

/** A repository whose last commit edits the end of a script that is one line of about `bytes`. */
export function longLine(bytes: number): TestRepo {
  let line = "";
  for (let index = 0; line.length < bytes; index++) line += `function f${index}(a,b){return a*${index}+b.length};`;
  return repoOf([["src/bundle.js", `${line}\n`]], [["src/bundle.js", `${line}f0(1,[]);\n`]]);
}

function pathOf(file: number): string {
  return `src/area${Math.floor(file / 50)}/module${file}.ts`;
}

function sourceOf(file: number, edited: boolean): string {
  const functions = Array.from({ length: 8 }, (_, index) => {
    const term = edited && index % 4 === 1 ? "Math.round(item.price * rate)" : "item.price * rate";
    return `export function total${file}x${index}(items: Item[], rate: number): number {
  let sum = ${index};
  for (const item of items) {
    sum += ${term};
  }
  return sum;
}
`;
  });
  return `import type { Item } from "../item.js";\n\n${functions.join("\n")}`;
}

/** Written straight into a pack, as a clone would have them, and with no working copy to wait for. */
function repoOf(...commits: FileTexts[]): TestRepo {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.flatMap((tree) => [
    `commit refs/heads/main\ncommitter Test <test@example.invalid> 0 +0000\n${data("Change files")}`,
    ...tree.map(([path, text]) => `M 644 inline ${path}\n${data(text)}`),
  ]);
  const repo = createRepo();
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.dir, env: gitEnvironment(), input: stream.join("") });
  return repo;
}
