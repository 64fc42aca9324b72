import { isDeepStrictEqual } from "node:util";
import { isTable, type Layer, mergeLayers, placeIn, valueAt } from "./layers.js";
import { type OverrideName, type Overrides, typed } from "./overrides.js";
import { type Settings, settingsFile } from "./schema.js";
import type { KeyPath } from "./wording.js";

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

export function originsOf(settings: Settings, layers: readonly Layer[], overrides: Overrides): SettingOrigin[] {
  const table = mergeLayers(layers);
  const file = settingsFile.parse(table);
  const given = OVERRIDDEN.flatMap(([override, path]) => {
    const value = valueAt(settings, path);
    return typed(overrides[override]) && value !== undefined ? [{ path, value, override }] : [];
  });
  const written = leavesOf(table, []).flatMap((path) => {
    const value = valueAt(settings, path);
    const isInForce =
      isDeepStrictEqual(value, valueAt(file, path)) && !given.some((each) => isDeepStrictEqual(each.path, path));
    const place = isInForce && placeIn(layers, path);
    return place ? [{ path, value, ...place }] : [];
  });
  return [...given, ...written];
}

function leavesOf(value: unknown, path: KeyPath): KeyPath[] {
  if (path.length === 1 && path[0] === "paths") return (value as unknown[]).map((_, index) => [...path, index]);
  if (!isTable(value) || path.length === MAX_DEPTH) return [path];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}
