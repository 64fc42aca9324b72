import * as z from "zod";
import { extractJson, withPlainKeys } from "./extract-json.js";

const SEVERITIES = ["blocker", "warning", "note"] as const;
const RECHECK_STATUSES = ["present", "fixed", "unsure"] as const;
const VERIFY_STATUSES = ["confirmed", "refuted", "unsure"] as const;

export type Read<Item> = { kind: "read"; items: Item[]; names: string[] } | { kind: "invalid"; detail: string };

/** What a pass asks for, strictly, and how its reply is read, leniently. */
export interface ReplyShape<Item> {
  schema(withRetrieval: boolean): Record<string, unknown>;
  read(reply: string): Read<Item>;
}

const text = z.string().catch("");
const optionalText = z.string().optional().catch(undefined);
const lineNumber = z
  .union([z.number(), z.string().transform((value) => Number.parseInt(value.replace(/^L/i, ""), 10))])
  .pipe(z.int().positive())
  .optional()
  .catch(undefined);
const word = z.string().trim().toLowerCase();

const reportedFinding = z.object({
  path: text,
  start_line: lineNumber,
  end_line: lineNumber,
  quote: text,
  severity: word.pipe(z.enum(SEVERITIES)),
  message: z.string().trim().min(1),
  harm: text,
  suggestion: optionalText,
  same_as: word.optional().catch(undefined),
});
const recheckResult = z.object({
  id: word.catch(""),
  status: word.pipe(z.enum(RECHECK_STATUSES)),
  reason: text,
  start_line: lineNumber,
  end_line: lineNumber,
});
const verifyResult = z.object({ id: word.catch(""), status: word.pipe(z.enum(VERIFY_STATUSES)), reason: text });

export type ReportedFinding = z.infer<typeof reportedFinding>;
export type RecheckResult = z.infer<typeof recheckResult>;
export type VerifyResult = z.infer<typeof verifyResult>;

const STRING = { type: "string" };
const INTEGER = { type: "integer" };

// Fields are generated in this order, so each judgement comes after the reasoning that it rests on.
export const FINDINGS: ReplyShape<ReportedFinding> = shapeOf("findings", reportedFinding, {
  path: STRING,
  start_line: INTEGER,
  end_line: INTEGER,
  quote: STRING,
  message: STRING,
  harm: STRING,
  severity: { type: "string", enum: SEVERITIES },
  suggestion: nullable(STRING),
  same_as: nullable(STRING),
});
export const RECHECK_RESULTS: ReplyShape<RecheckResult> = shapeOf("results", recheckResult, {
  id: STRING,
  reason: STRING,
  status: { type: "string", enum: RECHECK_STATUSES },
  start_line: nullable(INTEGER),
  end_line: nullable(INTEGER),
});
export const VERIFY_RESULTS: ReplyShape<VerifyResult> = shapeOf("results", verifyResult, {
  id: STRING,
  reason: STRING,
  status: { type: "string", enum: VERIFY_STATUSES },
});

function shapeOf<Item>(key: string, item: z.ZodType<Item>, fields: Record<string, object>): ReplyShape<Item> {
  return {
    schema: (withRetrieval) =>
      strictObject({
        [key]: { type: "array", items: strictObject(fields) },
        ...(withRetrieval && { context_requests: { type: "array", items: STRING } }),
      }),
    read(reply: string): Read<Item> {
      if (reply.trim() === "") return { kind: "invalid", detail: "The reply was empty." };
      const { [key]: list, context_requests: requests } = withPlainKeys(extractJson(reply, key));
      if (!Array.isArray(list)) return { kind: "invalid", detail: `The reply held no clear list of ${key}.` };

      const items: Item[] = [];
      for (const entry of list) {
        const parsed = item.safeParse(withPlainKeys(entry));
        // Passing over one unreadable finding would report its code as clean.
        if (!parsed.success) {
          return { kind: "invalid", detail: `The reply had no valid "${parsed.error.issues[0]?.path.join(".")}".` };
        }
        items.push(parsed.data);
      }
      const names = [requests].flat().flatMap((name) => (typeof name === "string" && name.trim()) || []);
      return { kind: "read", items, names: [...new Set(names)] };
    },
  };
}

function strictObject(properties: Record<string, object>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function nullable(schema: object): object {
  return { anyOf: [schema, { type: "null" }] };
}
