import { decodeText } from "@demur/outline";
import type { FileTree, TreeFile } from "@demur/retrieval";
import { identityOf } from "./credential.js";
import { hasSecretName, withEnvCredentials } from "./env-credentials.js";
import { isEnvPath, isShellScript } from "./env-files.js";
import { type EnvValue, findEnvValues } from "./env-values.js";
import { type Masker, STAND_IN, standInFor } from "./masker.js";

/**
 * Takes the values out of `.env` files as they are read, so that nothing later has to know which text came from one. A
 * value's stand-in changes with it, so edits can still be followed, and the masker shows each as `[masked]`.
 */
export class EnvVeil {
  readonly #values = new Map<string, string>();
  /** For a file that was a `.env` before a rename, the identities of the values that it held then. */
  readonly #inherited = new Map<string, Set<string>>();

  constructor(private readonly masker: Masker) {}

  /** Renaming a `.env` does not make its values public. */
  inherit(path: string, oldPath: string, oldText: string): void {
    this.#inherited.set(path, new Set(this.valuesIn(oldPath, oldText).map(({ text }) => identityOf(text))));
  }

  covers(path: string): boolean {
    return isEnvPath(path) || this.#inherited.has(path);
  }

  valuesIn(path: string, text: string): EnvValue[] {
    if (!this.covers(path)) return [];
    const values = findEnvValues(path, text);
    if (!isEnvPath(path)) return values.filter((each) => this.#inherited.get(path)?.has(identityOf(each.text)));
    // A script can run what it assigns, so any other value there is code to be read.
    return isShellScript(path, text) ? values.filter(hasSecretName) : values;
  }

  /** The text with the same lines and no values. The masker learns its credentials, which may turn up elsewhere. */
  async draw(path: string, text: string): Promise<string> {
    const values = this.valuesIn(path, text);
    if (values.length === 0) return text;
    await this.masker.learn(text);
    this.masker.hide(withEnvCredentials([], values).flatMap(({ secrets }) => secrets));
    let veiled = "";
    let reached = 0;
    for (const { text: value, start, end } of values) {
      veiled += text.slice(reached, start) + value.replace(/[^\r\n]+/g, (line) => this.#standInFor(line));
      reached = end;
    }
    return veiled + text.slice(reached);
  }

  /** Undoes `draw`. */
  lift(path: string, text: string): string {
    return this.covers(path) ? text.replace(STAND_IN, (standIn) => this.#values.get(standIn) ?? standIn) : text;
  }

  /** A search of the tree that this gives cannot confirm a guess at a value either. */
  over(tree: FileTree): FileTree {
    const drawn = async ({ path, bytes }: TreeFile): Promise<TreeFile> => ({
      path,
      bytes: bytes && Buffer.from(await this.draw(path, decodeText(bytes))),
    });
    const covers = (path: string): boolean => this.covers(path);
    return {
      list: () => tree.list(),
      linkTarget: (path) => tree.linkTarget(path),
      narrow: tree.narrow?.bind(tree),
      realPath: tree.realPath?.bind(tree),
      async *read(paths: readonly string[]): AsyncGenerator<TreeFile> {
        for await (const file of tree.read(paths)) yield covers(file.path) ? drawn(file) : file;
      },
    };
  }

  #standInFor(line: string): string {
    const standIn = standInFor(line);
    this.#values.set(standIn, line);
    return standIn;
  }
}
