import * as z from "zod";

/** A host's timestamp, read as milliseconds. */
export const time: z.ZodType<number, string> = z.string().transform(Date.parse).pipe(z.number());
