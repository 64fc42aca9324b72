import * as z from "zod";
import { SETTINGS_FILE, settingsFile } from "./schema.js";
import type { KeyPath } from "./wording.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The settings file as JSON Schema, in draft 7 because TOML editors read no later one. */
export function settingsJsonSchema(): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(settingsFile, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { $schema, title: SETTINGS_FILE, description: "Settings for demur, the pull request reviewer.", ...schema };
}

export function schemaAt(root: JsonSchema, path: KeyPath): JsonSchema {
  return path.reduce<JsonSchema>(
    (schema, part) =>
      asSchema(typeof part === "number" ? schema.items : (schema.properties?.[part] ?? schema.additionalProperties)),
    root,
  );
}

/** Every key and table, in the schema's order. "NAME" stands for a provider's name, and 0 for an entry of a list. */
export function allKeys(schema: JsonSchema, path: KeyPath = []): KeyPath[] {
  if (asSchema(schema.items).properties) return allKeys(asSchema(schema.items), [...path, 0]);
  const named = asSchema(schema.additionalProperties);
  if (named.properties) return allKeys(named, [...path, "NAME"]);
  return Object.entries(schema.properties ?? {}).flatMap(([key, value]) => [
    [...path, key],
    ...allKeys(asSchema(value), [...path, key]),
  ]);
}

function asSchema(value: JsonSchema["items"]): JsonSchema {
  return typeof value === "object" && !Array.isArray(value) ? value : {};
}
