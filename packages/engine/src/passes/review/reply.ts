import type { Severity } from "@demur/marker";
import * as z from "zod";
import { lineNumber, listOf, omissible, type ReplyShape, text, word } from "../../calls/reply-shape.js";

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

export type ReportedFinding = z.infer<typeof reportedFinding>;

export const FINDINGS: ReplyShape<ReportedFinding> = listOf("findings", reportedFinding, {
  bears_on: z.array(z.string()),
});
