import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Options } from "tsup";

type ImportPlugin = NonNullable<Options["esbuildPlugins"]>[number];

const NAMED_IMPORT = /^import \{([^}]*)\} from "([^"]+)";/gm;
const RE_EXPORT = /^export \{([^}]*)\} from "[^"]+";/gm;

/**
 * Shows each file only the part of a workspace package's index that it imports. esbuild fills chunks by which files can
 * be reached, so through a whole index, importing one error class would load the whole engine: `demur context`
 * would parse 356 KB instead of 101 KB before it starts git's search.
 */
export function narrowImports(): ImportPlugin {
  return {
    name: "narrow-imports",
    setup(build): void {
      build.onResolve({ filter: /^@demur\//, namespace: "file" }, async ({ path, kind, importer, resolveDir }) => {
        if (kind !== "import-statement" || importer === "") return undefined;
        const imports = [...readFileSync(importer, "utf8").matchAll(NAMED_IMPORT)];
        const names = imports.flatMap(([, list = "", from]) => (from === path ? valuesIn(list) : []));
        if (names.length === 0) return undefined;
        const index = await build.resolve(path, { kind, resolveDir });
        return { namespace: "narrowed", path: `${path}?${names}`, pluginData: { index: index.path, names } };
      });
      build.onLoad({ filter: /./, namespace: "narrowed" }, ({ pluginData: { index, names } }) => ({
        contents: readFileSync(index, "utf8").replace(RE_EXPORT, (statement, list: string) =>
          valuesIn(list).some((name) => names.includes(name)) ? statement : "",
        ),
        loader: "ts",
        resolveDir: dirname(index),
      }));
    },
  };
}

/** The names between a statement's braces, on both sides of any "as", without those of types. */
function valuesIn(list: string): string[] {
  return list.replace(/\btype \w+/g, "").match(/[\w$]+/g) ?? [];
}
