/**
 * A commit's content, as blocks of a few statements that keep their identity wherever they go. That identity is what
 * lets the checks know the truth without a diff. Values are never altered, so a changed one is a different object.
 */
export interface CodeTree {
  files: Map<number, File>;
  /** One without a name is the top level of its file. */
  functions: Map<number, Slot & { name: string }>;
  /** By block. Whatever has no place, or lies in something that is gone, is not in the commit. */
  places: Map<number, Slot>;
  codes: Map<number, Code>;
}

export interface File {
  path: string;
  crlf?: boolean;
}

export interface Slot {
  /** A function's file, or a block's function. */
  parent: number;
  rank: number;
}

export interface Code {
  /** One with a number in it is written nowhere else, except in a copy. */
  statements: string[];
  /** The defect that it holds. Copies share the number, and are reported in the same words. */
  flaw?: number;
  /** The function that it calls, by name. */
  calls?: string;
  /** The flaw that it makes harmless, if it stands in that flaw's function, a caller or a callee. */
  guards?: number;
  /** Instead, it works from anywhere but a test, as an import or a migration does, or only above the flaw in its function. */
  from?: "anywhere" | "above";
  /** The flaw that it reaches past every guard, as a second caller does. */
  bypasses?: number;
  commentedOut?: boolean;
  comment?: { text: string; ownLine: boolean };
  layout?: { indented: boolean; padded: boolean; joined: boolean };
}

export const IGNORED_FOLDER = "vendor/";
export const TEST_FOLDER = "tests/";

export function copyOf({ files, functions, places, codes }: CodeTree): CodeTree {
  return { files: new Map(files), functions: new Map(functions), places: new Map(places), codes: new Map(codes) };
}

/** Settles a conflict. Undefined stands for a side on which the value is absent. */
export interface ConflictResolver {
  either<Value>(ours: Value, theirs: Value): Value;
  code(ours: Code | undefined, theirs: Code | undefined): Code | undefined;
}

/** A three-way merge, which also serves for rebases and reverts. */
export function merge(
  ancestor: CodeTree,
  ours: CodeTree,
  theirs: CodeTree,
  { either, code }: ConflictResolver,
): CodeTree {
  return {
    files: mergeMaps(ancestor.files, ours.files, theirs.files, either),
    functions: mergeMaps(ancestor.functions, ours.functions, theirs.functions, either),
    places: mergeMaps(ancestor.places, ours.places, theirs.places, either),
    codes: mergeMaps(ancestor.codes, ours.codes, theirs.codes, code),
  };
}

function mergeMaps<Value>(
  ancestor: ReadonlyMap<number, Value>,
  ours: ReadonlyMap<number, Value>,
  theirs: ReadonlyMap<number, Value>,
  resolve: (ours: Value | undefined, theirs: Value | undefined) => Value | undefined,
): Map<number, Value> {
  const merged = new Map<number, Value>();
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, mine, other] = [ancestor.get(key), ours.get(key), theirs.get(key)];
    const value = other === was || other === mine ? mine : mine === was ? other : resolve(mine, other);
    if (value !== undefined) merged.set(key, value);
  }
  return merged;
}
