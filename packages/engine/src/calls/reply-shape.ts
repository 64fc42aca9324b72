import * as z from "zod";
import { extractJson, withPlainKeys } from "./extract-json.js";

/** `names` are the code that it asks for, and `fields` is all of it. */
export interface Answered<Item> {
  items: Item[];
  names: string[];
  fields: Record<string, unknown>;
}

type Read<Item> = ({ kind: "read" } & Answered<Item>) | { kind: "invalid"; detail: string };

/** What a pass asks for, strictly, and how its reply is read, leniently. */
export interface ReplyShape<Item> {
  schema(withRetrieval: boolean): Record<string, unknown>;
  read(reply: string): Read<Item>;
}

export const text = z.string().catch("");
export const word = z.string().trim().toLowerCase();
export const lineNumber = z.preprocess(
  (value) => (typeof value === "string" ? Number.parseInt(value.replace(/^L/i, ""), 10) : value),
  z.int().positive(),
);

/** A field that may be null. One that cannot be read is taken for that. */
export function omissible<T>(field: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> {
  return field.optional().catch(undefined);
}

/** A list of `item` under `key`, and then `others`. Fields are generated in their order, so a judgement goes after its reasoning. */
export function listOf<Item>(key: string, item: z.ZodType<Item>, others: z.ZodRawShape = {}): ReplyShape<Item> {
  return shapeOf(key, z.object({ [key]: z.array(item), ...others }), (entries) => {
    if (!Array.isArray(entries)) return `The reply held no clear list of ${key}.`;
    const items: Item[] = [];
    for (const entry of entries) {
      const parsed = item.safeParse(withPlainKeys(entry));
      // Passing over one unreadable finding would report its code as clean.
      if (!parsed.success) return `The reply had no valid "${parsed.error.issues[0]?.path.join(".")}".`;
      items.push(parsed.data);
    }
    return items;
  });
}

/** One text under `key`, which is the reply's only item, and then `others`. */
export function textOf(key: string, others: z.ZodRawShape = {}): ReplyShape<string> {
  return shapeOf(key, z.object({ [key]: z.string(), ...others }), (said) =>
    typeof said === "string" && said.trim() !== "" ? [said.trim()] : `The reply held no "${key}".`,
  );
}

/** A list of texts, or a single one. */
export function namesIn(requests: unknown): string[] {
  return [...new Set([requests].flat().flatMap((name) => (typeof name === "string" && name.trim()) || []))];
}

/** `itemsIn` reads what a reply has under `key`, or says what is wrong with that. */
function shapeOf<Item>(
  key: string,
  whole: z.ZodObject,
  itemsIn: (value: unknown) => Item[] | string,
): ReplyShape<Item> {
  const asking = whole.extend({ context_requests: z.array(z.string()) });
  const schemas = new Map<boolean, Record<string, unknown>>();
  return {
    schema(withRetrieval: boolean): Record<string, unknown> {
      const schema = schemas.get(withRetrieval) ?? strictSchemaOf(withRetrieval ? asking : whole);
      schemas.set(withRetrieval, schema);
      return schema;
    },
    read(reply: string): Read<Item> {
      const fields = withPlainKeys(extractJson(reply, key));
      const items = reply.trim() === "" ? "The reply was empty." : itemsIn(fields[key]);
      if (typeof items === "string") return { kind: "invalid", detail: items };
      return { kind: "read", items, names: namesIn(fields.context_requests), fields };
    },
  };
}

/** The subset that every provider's strict mode accepts: no bounds or defaults, and null in place of absence. */
function strictSchemaOf(reply: z.ZodType): Record<string, unknown> {
  const { $schema: _draft, ...schema } = z.toJSONSchema(reply, {
    override({ jsonSchema }): void {
      for (const keyword of ["default", "minLength", "exclusiveMinimum", "maximum"]) delete jsonSchema[keyword];
      const { properties, required = [] } = jsonSchema;
      if (!properties) return;
      for (const [name, field] of Object.entries(properties)) {
        if (!required.includes(name) && typeof field === "object")
          properties[name] = { anyOf: [field, { type: "null" }] };
      }
      jsonSchema.required = Object.keys(properties);
    },
  });
  return schema;
}
