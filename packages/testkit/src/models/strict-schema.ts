import type { Json } from "./family.js";

const UNSUPPORTED = [
  "oneOf",
  "allOf",
  "not",
  "if",
  "patternProperties",
  "propertyNames",
  "prefixItems",
  "contains",
  "uniqueItems",
];

/** Why a provider's strict mode would refuse this schema, if it would. */
export function schemaObjection(root: Json, rules: { allRequired: boolean; banned?: string[] }): string | undefined {
  if (root?.type !== "object") return "the root must be an object";
  const banned = [...UNSUPPORTED, ...(rules.banned ?? [])];
  const pending: Json[] = [root];
  for (let schema = pending.pop(); schema; schema = pending.pop()) {
    const keyword = banned.find((name) => name in schema);
    if (keyword) return `'${keyword}' is not permitted`;
    const properties = schema.properties ?? {};
    if ([schema.type].flat().includes("object")) {
      if (schema.additionalProperties !== false) return "'additionalProperties' must be false";
      const optional = Object.keys(properties).find((name) => !schema.required?.includes(name));
      if (optional && rules.allRequired) return `'required' must list '${optional}'`;
    }
    const children = [
      Object.values(properties),
      Object.values(schema.$defs ?? {}),
      schema.anyOf ?? [],
      schema.items ?? [],
    ];
    for (const child of children.flat()) pending.push(child);
  }
  return undefined;
}
