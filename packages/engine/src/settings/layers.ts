import type { KeyPath } from "./wording.js";

export type Table = Record<string, unknown>;

/** One text of settings, as it is written. It fits the schema. */
export interface Layer {
  /** What messages call it. */
  source: string;
  table: Table;
  lineOf(path: KeyPath): number | undefined;
}

/** Tables merge by key, `[[paths]]` entries add up, and anything else is replaced. The lowest layer comes first. */
export function mergeLayers(layers: readonly Pick<Layer, "table">[]): Table {
  return layers.reduce<Table>((lower, { table }) => merge(lower, table, []), {});
}

function merge(lower: Table, upper: Table, path: readonly string[]): Table {
  const merged = new Map(Object.entries(lower).filter(([key]) => !givesWay(key, lower, upper, path)));
  for (const [key, value] of Object.entries(upper)) {
    const beneath = merged.get(key);
    if (isTable(beneath) && isTable(value)) merged.set(key, merge(beneath, value, [...path, key]));
    else merged.set(key, path.length === 0 && key === "paths" ? [beneath ?? [], value].flat() : value);
  }
  return Object.fromEntries(merged);
}

/** Whether the upper table chose something that rules out this key of the lower one. */
function givesWay(key: string, lower: Table, upper: Table, [table, ...below]: readonly string[]): boolean {
  if (table === "budget") return key === "unlimited" ? "per_pr_usd" in upper : upper.unlimited === true;
  if (below.length !== 1) return false;
  if (table === "providers") {
    if (upper.family === "claude-code") return key !== "timeout_s";
    return (key === "key_env" && "key_file" in upper) || (key === "key_file" && "key_env" in upper);
  }
  // Another model's prices would make the budget wrong, and its window and options may not fit.
  const identity = ["provider", "name"];
  const isReplaced = (part: string): boolean => part in lower && part in upper && lower[part] !== upper[part];
  return table === "models" && !identity.includes(key) && identity.some(isReplaced);
}

/** Where a key of the merged table is written, or else the closest table around it. */
export function placeIn(layers: readonly Layer[], path: KeyPath): { source: string; line?: number } | undefined {
  const [key, index, ...rest] = path;
  if (key === "paths" && typeof index === "number") {
    let own = index;
    for (const { source, table, lineOf } of layers) {
      const { length } = (table.paths ?? []) as Table[];
      if (own < length) return { source, line: lineOf([key, own, ...rest]) };
      own -= length;
    }
  }
  const layer = layers.findLast(({ table }) => valueAt(table, path) !== undefined);
  if (layer) return { source: layer.source, line: layer.lineOf(path) };
  return path.length > 1 ? placeIn(layers, path.slice(0, -1)) : undefined;
}

export function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce((at, part) => (at && Object.hasOwn(at, part) ? (at as Table)[part] : undefined), root);
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
