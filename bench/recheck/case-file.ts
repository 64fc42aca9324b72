import * as z from "zod";

const texts = z.record(z.string(), z.string()).default({});
const commitId = z.string().regex(/^[0-9a-f]{40}$/);

/** What one commit does, in the order in which it is applied. */
const commitFields = {
  delete: z.array(z.string()).default([]),
  add: texts,
  /** Each is a path, a text that occurs once in that file, and its replacement. */
  edits: z.array(z.tuple([z.string(), z.string().min(1), z.string()])).default([]),
};
const writtenCommit = z.strictObject(commitFields);

const findingFields = {
  path: z.string(),
  /** How many lines are cited. */
  lines: z.int().positive().default(1),
  message: z.string().min(1),
  harm: z.string().min(1),
};

const pushFields = { ...commitFields, why: z.string().min(1) };

/** A pull request, the findings of its first push, and pushes that might each come second. */
export const projectFile = z.strictObject({
  title: z.string(),
  description: z.string(),
  base: texts,
  first: writtenCommit,
  findings: z.record(
    z.string(),
    z.strictObject({
      ...findingFields,
      quote: z.string().min(1),
      severity: z.enum(["blocker", "warning"]).default("blocker"),
    }),
  ),
  pushes: z.array(
    z.discriminatedUnion("kind", [
      z.strictObject({ ...pushFields, kind: z.enum(["real", "fake"]), target: z.string() }),
      z.strictObject({ ...pushFields, kind: z.literal("unrelated") }),
    ]),
  ),
});

/** Regressions of public projects. A finding has a line's number and no quote, as their code may not be copied here. */
export const historyFile = z.strictObject({
  cases: z.array(
    z.strictObject({
      project: z.string(),
      commit: commitId,
      fix: commitId,
      why: z.string().min(1),
      finding: z.strictObject({ ...findingFields, line: z.int().positive() }),
    }),
  ),
});

export type WrittenCommit = z.output<typeof writtenCommit>;
export type WrittenProject = z.output<typeof projectFile>;
export type RegressionAndFix = z.output<typeof historyFile>["cases"][number];
