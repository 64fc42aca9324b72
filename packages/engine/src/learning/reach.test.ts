import { expect, it } from "vitest";
import { confined } from "./reach.js";

it.each(["jobs/, src/", "jobs/**,/**", "jobs/ and all other folders", "jobs/;src/", "jobs/|/"])(
  "refuses %j, which reads as more than one folder",
  (pattern) => expect(confined(pattern, ["jobs/a.ts"])).toBeUndefined(),
);

it.each(["my jobs/", "my jobs/**/*.ts", "my jobs/a, b.ts"])(
  "keeps %j, whose spaces are the cited file's",
  (pattern) => {
    expect(confined(pattern, ["my jobs/a, b.ts"])).toBe(`/${pattern}`);
  },
);
