import { isDeepStrictEqual } from "node:util";
import { isTable, type Layer, placeIn, valueAt } from "./layers.js";
import type { Overrides } from "./overrides.js";
import type { Settings, SettingsFile } from "./schema.js";
import type { KeyPath } from "./wording.js";

type OverrideName = Exclude<keyof Overrides, "shared">;

/** A value in force that is not a default, and what set it. The value may be a credential. */
export type SettingOrigin = { path: KeyPath; value: unknown } & (
  | { override: OverrideName }
  | { source: string; line?: number }
);

const OVERRIDDEN: readonly (readonly [OverrideName, KeyPath])[] = [
  ["profile", ["profile"]],
  ["model", ["models", "deep", "provider"]],
  ["model", ["models", "deep", "name"]],
  ["inputPrice", ["models", "deep", "input_price"]],
  ["outputPrice", ["models", "deep", "output_price"]],
];
/** As deep as one header of a provider. */
const MAX_DEPTH = 4;

/** `table` is the layers merged, and `file` is that as the schema read it. */
export function originsOf(
  settings: Settings,
  overrides: Overrides,
  { layers, table, file }: { layers: readonly Layer[]; table: unknown; file: SettingsFile },
): SettingOrigin[] {
  const given = OVERRIDDEN.flatMap(([override, path]) => {
    const value = valueAt(settings, path);
    return String(overrides[override] ?? "").trim() && value !== undefined ? [{ path, value, override }] : [];
  });
  const written = leavesOf(table, []).flatMap((path) => {
    const value = valueAt(settings, path);
    const isInForce =
      isDeepStrictEqual(value, valueAt(file, path)) && !given.some((each) => isDeepStrictEqual(each.path, path));
    const place = isInForce ? placeIn(layers, path) : undefined;
    return place ? [{ path, value, source: place.layer.source, line: place.line }] : [];
  });
  return [...given, ...written];
}

function leavesOf(value: unknown, path: KeyPath): KeyPath[] {
  if (path.length === 1 && path[0] === "paths") return (value as unknown[]).map((_, index) => [...path, index]);
  if (!isTable(value) || path.length === MAX_DEPTH) return [path];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}
