import { type Allowlist, openAllowlist, type Policy } from "./allowlist.js";
import { type Answer, outcomeOf, type Resolution, unanswered } from "./answer.js";
import type { FileTree } from "./file-tree.js";
import { findDefinitions } from "./find-definitions.js";
import { findStrings } from "./find-strings.js";
import { findTestFiles } from "./find-test-files.js";
import { findCallers, findTests } from "./find-uses.js";
import { type LineSpan, type Name, parseName } from "./name.js";
import { alikeTo } from "./ranking.js";
import { scan } from "./scan.js";
import type { Search } from "./search.js";
import { decode, SourceFile } from "./source-file.js";

/** The policy may still be on its way. The tree is searched meanwhile, but nothing is answered until it has come. */
export type ResolverOptions = { tree: FileTree } & (Policy | { policy: Promise<Policy> });

export interface Resolver {
  /**
   * One answer for each name, in order. `near` holds the asking files, whose neighbours are preferred. With
   * `onlyAlike`, only source in their languages is searched, and tests or examples only if one of them is such.
   */
  resolve(names: readonly string[], options?: { near?: readonly string[]; onlyAlike?: boolean }): Promise<Answer[]>;
}

/** One of more words than this is in most source files, so narrowing would only search the others as well. */
const FEW_WORDS = 12;

/** Lists the tree once, when the first name is asked. Ask for names together: they share one reading of the files. */
export function createResolver(options: ResolverOptions): Resolver {
  const { tree } = options;
  const policy = "policy" in options ? options.policy : options;
  let opened: Promise<Allowlist> | undefined;
  return {
    async resolve(names, { near = [], onlyAlike = false } = {}): Promise<Answer[]> {
      if (names.length === 0) return [];
      const parsed = names.map(parseName);
      const words = [...new Set(parsed.flatMap((name) => ("word" in name ? [name.word] : [])))];
      const readsAll = onlyAlike && words.length > FEW_WORDS;
      const narrowing = words.length === 0 ? [] : readsAll ? undefined : tree.narrow?.(words);
      opened ??= openAllowlist(tree, policy);
      // Should one of them fail, the other is not left running.
      await Promise.allSettled([narrowing, opened]);
      const [allowlist, narrowed] = await Promise.all([opened, narrowing]);
      const lookups: (Search | Resolution)[] = [];
      for (const name of parsed) lookups.push(await begin(name, tree, allowlist));
      const searches = lookups.filter((lookup) => "visit" in lookup);
      const likely = [...(narrowed ?? allowlist.paths)];
      const isSkipped = onlyAlike ? await tree.skipped?.() : undefined;
      const searched = onlyAlike ? likely.filter(alikeTo(near)).filter((path) => !isSkipped?.(path)) : likely;
      await scan(searches, searched, { tree, allowlist, near });
      return lookups.map((lookup, index) => ({
        request: names[index] ?? "",
        ...("visit" in lookup ? lookup.finish() : lookup),
      }));
    },
  };
}

async function begin(name: Name, tree: FileTree, allowlist: Allowlist): Promise<Search | Resolution> {
  switch (name.kind) {
    case "malformed":
      return unanswered("not_found");
    case "symbol":
      return findDefinitions(name);
    case "callers":
      return findCallers(name);
    case "string":
      return findStrings(name.word);
    case "tests":
      return findTests(name);
    case "tests-of-file": {
      const location = await allowlist.locate(name.path);
      if (location.kind === "refused") return unanswered("refused");
      // An unlisted path is looked up too: the tests of a file that the change deletes are the ones that will break.
      return findTestFiles(location.path, name.word, allowlist.paths);
    }
    case "file": {
      const location = await allowlist.locate(name.path);
      if (location.kind === "listed") return readLines(tree, location.path, name.lines);
      return unanswered(location.kind === "refused" ? "refused" : "not_found");
    }
  }
}

async function readLines(tree: FileTree, path: string, lines: LineSpan | undefined): Promise<Resolution> {
  for await (const { bytes } of tree.read([path])) {
    const text = bytes && decode(bytes);
    if (text === undefined) return unanswered("unavailable");
    const file = new SourceFile(path, text);
    const start = lines?.start ?? 1;
    const end = Math.min(lines?.end ?? file.lineCount, file.lineCount);
    return outcomeOf(start <= end ? [file.excerpt(start, { start, end })] : [], 0);
  }
  return unanswered("not_found");
}
