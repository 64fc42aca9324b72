import type { LocalRepository } from "@demur/adapters/git";
import { symbolFinder } from "@demur/fingerprint";
import { follow, linesOf } from "@demur/scope";
import { git } from "../git.js";

export interface Stability {
  commits: number;
  files: number;
  /** Lines, other than blank ones, that a commit left alone in a file that it changed. */
  untouched: number;
  followed: number;
  sameSymbol: number;
  /** The untouched lines that are inside a symbol on either side. The rest cannot help keeping theirs. */
  inSymbol: number;
}

interface Survivor {
  oldPath: string;
  oldLine: number;
  line: number;
}

/** Follows every untouched line through each of the newest commits, with `git blame` as the answer key. */
export async function measureStability(repository: LocalRepository, head: string, count: number): Promise<Stability> {
  const totals: Stability = { commits: 0, files: 0, untouched: 0, followed: 0, sameSymbol: 0, inSymbol: 0 };
  const rows = git(repository.root, "rev-list", "--min-parents=1", "--max-parents=1", "--parents", `-${count}`, head);
  for (const row of rows.split("\n").filter(Boolean)) {
    const [commit = "", parent = ""] = row.split(" ");
    await addCommit(totals, repository, parent, commit);
    totals.commits++;
  }
  return totals;
}

async function addCommit(
  totals: Stability,
  repository: LocalRepository,
  parent: string,
  commit: string,
): Promise<void> {
  const patches = await repository.patch(await repository.compare(parent, commit), Number.POSITIVE_INFINITY);
  if (patches === "too-large") throw new Error(`The commit ${commit} is too large to compare.`);
  // New files are blamed too, so that a rename which the adapter missed counts against it.
  const texts = await repository.read(
    commit,
    patches.map(({ path }) => path),
  );
  const survivorsOf = new Map([...texts.keys()].map((path) => [path, blame(repository.root, parent, commit, path)]));
  const oldPaths = [...survivorsOf.values()].flatMap(([first]) => first?.oldPath ?? []);
  const oldTexts = await repository.read(parent, oldPaths);

  for (const [path, text] of texts) {
    const lines = linesOf(text);
    const survivors = (survivorsOf.get(path) ?? []).filter(({ line }) => lines[line - 1]?.trim());
    const oldPath = survivors[0]?.oldPath;
    if (oldPath === undefined) continue;
    const [symbolThen, symbolNow] = [symbolFinder(oldPath, oldTexts.get(oldPath) ?? ""), symbolFinder(path, text)];
    const cited = survivors.map(({ oldLine }) => ({ path: oldPath, start: oldLine, end: oldLine }));
    const places = follow(cited, { patches });

    totals.files++;
    for (const [index, { oldLine, line }] of survivors.entries()) {
      const place = places[index];
      const [then, now] = [symbolThen(oldLine), symbolNow(line)];
      totals.untouched++;
      totals.followed += Number(place?.kind === "unchanged" && place.path === path && place.start === line);
      totals.sameSymbol += Number(then === now);
      totals.inSymbol += Number(then !== "" || now !== "");
    }
  }
}

/** The lines of `path` that git does not blame on `commit`, and where they were in its parent. */
function blame(root: string, parent: string, commit: string, path: string): Survivor[] {
  const output = git(root, "blame", "--incremental", "--ignore-revs-file=", `${parent}..${commit}`, "--", path);
  const entries = output.matchAll(/^([0-9a-f]{40,}) (\d+) (\d+) (\d+)\n(?:.*\n)*?filename (.*)$/gm);
  return [...entries].flatMap(([, blamed, oldLine, line, length, oldPath = ""]) =>
    Array.from({ length: blamed === commit ? 0 : Number(length) }, (_, offset) => ({
      oldPath,
      oldLine: Number(oldLine) + offset,
      line: Number(line) + offset,
    })),
  );
}
