import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";

const addition = z
  .strictObject({
    title: z.string(),
    path: z.string(),
    about: z.string(),
    at: z.array(z.string()).min(1),
    code: z.string(),
  })
  .transform(({ at, ...rest }) => {
    const rows = rest.code.split("\n");
    return { ...rest, lines: at.map((part) => rows.findIndex((row) => row.includes(part)) + 1) };
  })
  .refine(({ lines }) => !lines.includes(0), "Each of `at` has to be in the code.");
const lesson = z.strictObject({ reason: z.string(), first: addition, similar: addition, defect: addition });

/** A pull request that adds one file. `lines` are those of its false alarm, or of its defect. */
export type Addition = z.output<typeof addition>;
export type Lesson = z.output<typeof lesson> & { name: string };

export function readLessons(): Lesson[] {
  const folder = new URL("cases/", import.meta.url);
  return readdirSync(folder)
    .sort()
    .map((file) => ({
      name: basename(file, ".toml"),
      ...lesson.parse(parse(readFileSync(new URL(file, folder), "utf8"))),
    }));
}
