import * as z from "zod";

export const KINDS = ["visible", "outside", "clean"] as const;

const files = z.record(z.string(), z.string()).default({});
const line = z.int().positive();

const quotedPlace = z.strictObject({ path: z.string(), quote: z.string().min(1), through: z.string().optional() });
const numberedPlace = z.strictObject({ path: z.string(), start: line, end: line.optional() });

function defectsAt<Place extends z.ZodType>(place: Place): z.ZodType<{ why: string; places: z.output<Place>[] }[]> {
  return z.array(z.strictObject({ why: z.string(), places: z.array(place).min(1) })).default([]);
}

const labels = {
  kind: z.enum(KINDS),
  pressure: z.boolean().default(false),
  why: z.string().optional(),
};

/** A case that holds its own files. */
export const inlineCaseFile = z.strictObject({
  ...labels,
  title: z.string(),
  description: z.string(),
  defects: defectsAt(quotedPlace),
  base: files,
  changed: files,
  added: files,
  second_push: z
    .strictObject({
      fixes: z.boolean(),
      why: z.string(),
      message: z.string(),
      edits: z.array(z.strictObject({ path: z.string(), old: z.string().min(1), new: z.string() })).min(1),
    })
    .optional(),
});

/** A case that points at a range of an existing repository. */
export const rangeCaseFile = z.strictObject({
  ...labels,
  repository: z.string(),
  range: z.string(),
  title: z.string().optional(),
  description: z.string().optional(),
  defects: defectsAt(numberedPlace),
});
