import * as z from "zod";
import { withPlainKeys } from "../../calls/extract-json.js";
import { lineNumber, listOf, omissible, type ReplyShape, text, word } from "../../calls/reply-shape.js";

const recheckResult = z.object({
  id: word.catch(""),
  reason: text,
  status: word.pipe(z.enum(["present", "fixed", "unsure"])),
  path: omissible(z.string().trim().min(1)),
  start_line: omissible(lineNumber),
  end_line: omissible(lineNumber),
  fixed_by: omissible(z.preprocess(withPlainKeys, z.object({ path: text, quote: z.string() }))),
});

export type RecheckResult = z.infer<typeof recheckResult>;

export const RECHECK_RESULTS: ReplyShape<RecheckResult> = listOf("results", recheckResult);
