import type { Severity } from "@demur/marker";
import * as z from "zod";
import { lineNumber, listOf, namesIn, omissible, type ReplyShape, text, word } from "../../calls/reply-shape.js";

export const severity: z.ZodType<Severity> = word.pipe(z.enum(["blocker", "warning", "note"]));

const reportedFinding = z.object({
  path: text,
  /** Both are 0 where the reply has no usable number. */
  start_line: lineNumber.catch(0),
  end_line: lineNumber.catch(0),
  quote: text,
  message: z.string().trim().min(1),
  harm: text,
  severity,
  may_block: omissible(
    z.preprocess((value) => (typeof value === "string" ? /^true$/i.test(value) : value), z.boolean()),
  ),
  suggestion: omissible(z.string()),
  same_as: omissible(word),
});

const deferringFinding = reportedFinding.extend({ settled_by: omissible(z.preprocess(namesIn, z.array(z.string()))) });

export type ReportedFinding = z.infer<typeof deferringFinding>;

/** A shape keeps its JSON Schema, which is too slow to make again for each pass. */
const shapes = new Map<string, ReplyShape<ReportedFinding>>();

/** With `defers`, a pass may leave its look-ups to `verify`. With `describes`, it says what the change does. */
export function findingsShape({ defers = false, describes = false } = {}): ReplyShape<ReportedFinding> {
  const key = `${defers} ${describes}`;
  const known = shapes.get(key);
  if (known) return known;
  const others = { bears_on: z.array(z.string()), ...(describes && { summary: z.string() }) };
  const shape = listOf<ReportedFinding>("findings", defers ? deferringFinding : reportedFinding, others);
  shapes.set(key, shape);
  return shape;
}
