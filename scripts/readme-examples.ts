import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Library {
  /** As in `packages/NAME` and `@demur/NAME`. */
  name: string;
  /** The TypeScript fences of its README. */
  examples: string[];
}

/** The packages that are meant for other projects. */
export function librariesIn(root: string): Library[] {
  const read = (name: string, file: string): string => {
    const path = join(root, "packages", name, file);
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  };
  return readdirSync(join(root, "packages"))
    .filter((name) => read(name, "package.json") !== "" && !JSON.parse(read(name, "package.json")).private)
    .map((name) => ({
      name,
      examples: Array.from(read(name, "README.md").matchAll(/^```ts\r?\n(.*?)^```/gms), ([, code = ""]) => code),
    }));
}
