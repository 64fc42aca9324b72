import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Each file of that name on the `PATH`, in its order. */
export function locate(program: string): string[] {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .filter(existsSync);
}
