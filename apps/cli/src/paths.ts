import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** `path` as the repository would spell it, if it is inside. */
export function within(root: string, path: string): string | undefined {
  const inner = relative(root, path);
  return isAbsolute(inner) || inner.split(sep)[0] === ".." ? undefined : inner.split(sep).join("/");
}

/** The same for where `path` leads. */
export async function targetWithin(root: string, path: string): Promise<string | undefined> {
  return within(await realPathOf(root), await realPathOf(path));
}

/** Follows links as far as the path exists. */
export function realPathOf(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () => (parent === path ? path : join(await realPathOf(parent), basename(path))));
}
