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
  return {
    schema: schemaOf(z.object({ [key]: z.array(item), ...others })),
    read(reply: string): Read<Item> {
      if (reply.trim() === "") return { kind: "invalid", detail: "The reply was empty." };
      const fields = withPlainKeys(extractJson(reply, key));
      const { [key]: entries, context_requests: requests } = fields;
      if (!Array.isArray(entries)) return { kind: "invalid", detail: `The reply held no clear list of ${key}.` };

      const items: Item[] = [];
      for (const entry of entries) {
        const parsed = item.safeParse(withPlainKeys(entry));
        // Passing over one unreadable finding would report its code as clean.
        if (!parsed.success) {
          return { kind: "invalid", detail: `The reply had no valid "${parsed.error.issues[0]?.path.join(".")}".` };
        }
        items.push(parsed.data);
      }
      return { kind: "read", items, names: namesIn(requests), fields };
    },
  };
}

/** One text under `key`, which is the reply's only item, and then `others`. */
export function textOf(key: string, others: z.ZodRawShape = {}): ReplyShape<string> {
  return {
    schema: schemaOf(z.object({ [key]: z.string(), ...others })),
    read(reply: string): Read<string> {
      const fields = withPlainKeys(extractJson(reply, key));
      const { [key]: said, context_requests: requests } = fields;
      if (typeof said !== "string" || said.trim() === "")
        return { kind: "invalid", detail: `The reply held no "${key}".` };
      return { kind: "read", items: [said.trim()], names: namesIn(requests), fields };
    },
  };
}

/** A list of texts, or a single one. */
export function namesIn(requests: unknown): string[] {
  return [...new Set([requests].flat().flatMap((name) => (typeof name === "string" && name.trim()) || []))];
}

function schemaOf(reply: z.ZodObject): ReplyShape<unknown>["schema"] {
  const schemas = new Map<boolean, Record<string, unknown>>();
  return (withRetrieval) => {
    const schema =
      schemas.get(withRetrieval) ??
      strictSchemaOf(withRetrieval ? reply.extend({ context_requests: z.array(z.string()) }) : reply);
    schemas.set(withRetrieval, schema);
    return schema;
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
