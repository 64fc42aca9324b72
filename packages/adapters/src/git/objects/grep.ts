import { availableParallelism } from "node:os";
import { type Git, GitFailure } from "../process/git.js";
import { decodePath } from "./listing.js";

/** Git searches each file once for every word. Past this many, reading every file once is quicker. */
const MAX_WORDS = 64;

/**
 * The names of the files in `where` that hold any of the words, or undefined if git is of no help. Run it in a scratch
 * repository, so that nobody's `grep.*` settings apply. The words travel on standard input, as fixed strings.
 */
export async function filesHolding(
  git: Git,
  words: readonly string[],
  where: readonly string[],
): Promise<string[] | undefined> {
  if (words.length > MAX_WORDS) return undefined;
  // Git's threads take turns at the object store, so with one for each core, a core often waits.
  const threads = `--threads=${availableParallelism() + 1}`;
  // With --text, no attribute can hide a file by calling it binary.
  const args = ["grep", threads, "-l", "-z", "--text", "--fixed-strings", "--word-regexp", "-f", "-", ...where];
  try {
    return (await git.fields(args, { input: [`${words.join("\n")}\n`] })).map(decodePath);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    return error.status === 1 ? [] : undefined;
  }
}
