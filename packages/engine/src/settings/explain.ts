import type * as z from "zod";
import { allKeys, type JsonSchema, schemaAt, settingsJsonSchema } from "./json-schema.js";
import { type Fault, type KeyPath, keyName, nearest, oneOf, quote } from "./wording.js";

type SchemaIssue = z.core.$ZodIssue;

/** Says in the file's own terms what the schema rejected, and what to write. Issues must carry their input. */
export function* explainIssues(issues: readonly SchemaIssue[]): Generator<Fault> {
  const root = settingsJsonSchema();
  // A misspelt key also makes the right one missing, so its explanation goes first.
  for (const issue of issues) {
    if (issue.code !== "unrecognized_keys") continue;
    const table = issue.path as KeyPath;
    for (const key of issue.keys) yield { path: [...table, key], message: unknownKey(key, table, root) };
  }
  for (const issue of issues) {
    if (issue.code === "unrecognized_keys") continue;
    const path = issue.path as KeyPath;
    const subject = typeof path.at(-1) === "number" ? `Each entry of ${keyName(path)}` : keyName(path);
    yield { path, message: `${subject} ${complaint(issue, schemaAt(root, path))}` };
  }
}

function unknownKey(key: string, table: KeyPath, root: JsonSchema): string {
  const opening = `Unknown key ${quote(key)}${table.length > 0 ? ` in ${header(table)}` : ""}.`;
  if (/^(?:api[-_]?)?(?:key|token)$/i.test(key)) {
    return `${opening} A key never goes in the settings: name its environment variable with the provider's key_env.`;
  }

  if (table[0] === "paths" && key === "severities") return `${opening} Write block_on = ["…"] here.`;

  const siblings = Object.keys(schemaAt(root, table).properties ?? {});
  const guess = nearest(key, siblings);
  const homes = allKeys(root).filter((path) => path.at(-1) === key);
  if (homes.length > 0 && !guess.close)
    return `${opening} It belongs ${oneOf(homes.map((home) => placeOf(home, root)))}.`;
  if (guess.close) return `${opening} Did you mean "${guess.name}"?`;
  return `${opening} The nearest is "${guess.name}"; the keys here are ${siblings.join(", ")}.`;
}

function placeOf(path: KeyPath, root: JsonSchema): string {
  if (path.length > 1) return `in ${header(path.slice(0, -1))}`;
  const { type } = schemaAt(root, path);
  if (type !== "object" && type !== "array") return "at the top level, outside any other table";
  return `in a table of its own, ${header(type === "array" ? [...path, 0] : path)}`;
}

function header(table: KeyPath): string {
  return typeof table.at(-1) === "number" ? `[[${keyName(table)}]]` : `[${keyName(table)}]`;
}

function complaint(issue: SchemaIssue, schema: JsonSchema): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? missing(issue, schema) : wrongType(issue, schema);
    case "invalid_value": {
      const choices = issue.values.map(String);
      const expected = `must be ${oneOf(choices.map(quote))}`;
      if (typeof issue.input !== "string") return `${expected}.`;
      const guess = nearest(issue.input, choices);
      return `${expected}, not ${quote(issue.input)}.${guess.close ? ` Did you mean "${guess.name}"?` : ""}`;
    }
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") return `must not be empty.${purpose(schema)}`;
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, not ${issue.input}.`;
    case "too_big":
      return `must be at most ${issue.maximum}, not ${issue.input}.`;
    case "invalid_key":
      return issue.issues[0]?.message ?? issue.message;
    default:
      return issue.message;
  }
}

function missing({ path }: SchemaIssue, schema: JsonSchema): string {
  return `is missing. Add ${String(path.at(-1))} = ${schema.type === "array" ? '["…"]' : '"…"'}.${purpose(schema)}`;
}

function purpose({ description }: JsonSchema): string {
  return description ? ` It is ${description.charAt(0).toLowerCase()}${description.slice(1)}` : "";
}

function wrongType({ input, path }: SchemaIssue, schema: JsonSchema): string {
  const name = keyName(path as KeyPath);
  const key = keyName(path.slice(-1) as KeyPath);
  const unquoted = typeof input === "string" ? ", without quotes" : "";
  const example = schema.default === undefined ? "" : `, as in ${key} = ${JSON.stringify(schema.default)}`;
  switch (schema.type) {
    case "boolean":
      return `must be true or false${unquoted}.`;
    case "integer":
      return `must be a whole number${unquoted}${example}.`;
    case "number":
      return `must be a number${unquoted}${example}.`;
    case "object":
      if (typeof path.at(-1) === "number") return `must be a table that starts with the line [[${name}]].`;
      if (name === "block_on") {
        return `must be a table here: write [block_on], then severities = ${listOf(input)} on the next line. Only a [[paths]] entry takes block_on = […].`;
      }
      if (path[0] === "models" && path.length === 2) return `must be a table: write [${name}], then provider and name.`;
      return `must be a table: write [${name}] in single brackets, then its keys on the lines below.`;
    case "array":
      if (schemaAt(schema, [0]).type === "object") return `must be a list of tables: start each with [[${name}]].`;
      return `must be a list: write ${key} = ${listOf(input)}${path[0] === "paths" ? " in the [[paths]] entry" : ""}.`;
    default:
      return Array.isArray(input) ? "must be one text in quotes, not a list." : "must be text in quotes.";
  }
}

/** The list that was meant by a text with commas, or by a table around a list. */
function listOf(input: unknown): string {
  const entries = typeof input === "string" ? input.split(",") : Object.values(input ?? {}).flat();
  const texts = entries.filter((entry) => typeof entry === "string").map((entry) => quote(entry.trim()));
  return `[${texts.slice(0, 5).join(", ") || '"…"'}]`;
}
