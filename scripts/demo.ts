// `npm run demo`: the real command on a throwaway repository. Only the model is scripted, so it needs no key.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createRepo, type Files } from "@demur/testkit/git";
import { type ModelCall, type Scripted, startModelServer } from "@demur/testkit/models";
import { BEFORE, DEFECT, FILE, FIXED_LINE, KEY_LINE, WITH_RETRIES } from "./refund-story.js";
import { buildApps, ROOT } from "./workspace.mjs";

const PUSHES: { story: string; files: Files; exitCode: number }[] = [
  { story: "Push 1 adds retries to refunds.", files: { [FILE]: WITH_RETRIES }, exitCode: 1 },
  {
    story: "Push 2 only edits the changelog. The model reads that alone, and finds nothing.",
    files: { "CHANGELOG.md": "- Refunds are tried again after a timeout.\n" },
    exitCode: 1,
  },
  {
    story: "Push 3 changes the cited line, so the model is asked whether the defect is gone.",
    files: { [FILE]: WITH_RETRIES.replace(KEY_LINE, FIXED_LINE) },
    exitCode: 0,
  },
];

function answer({ pass, text }: ModelCall): Scripted {
  const findings = text.includes(KEY_LINE) && !text.includes(FIXED_LINE) ? [DEFECT] : [];
  if (pass === "review") return { json: { findings, summary: "A refund that times out is now tried three times." } };
  const ruling =
    pass === "verify"
      ? { status: "confirmed", reason: "the key is made inside the loop" }
      : { status: "fixed", reason: "every attempt now sends the same key" };
  return { results: (text.match(/\b[\da-f]{16}\b/g) ?? []).map((id) => ({ id, ...ruling })) };
}

buildApps();
const model = await startModelServer({ respond: answer });
const repo = createRepo();
try {
  repo.commit({ ".demur.toml": model.settings.replace("test-model", "scripted"), [FILE]: BEFORE });
  repo.git("checkout", "-qb", "retry-refunds");
  console.log("This is the real command. The model's answers are scripted, and its prices are made up.");

  // The demo must not pick up a model, a proxy or a repository from the shell that it runs in.
  const { PATH, SystemRoot, TERM, NO_COLOR, FORCE_COLOR } = process.env;
  const env = { PATH, SystemRoot, TERM, NO_COLOR, FORCE_COLOR, ...model.env };
  for (const { story, files, exitCode } of PUSHES) {
    repo.commit(files);
    console.log(`\n# ${story}\n$ demur review --remember`);
    const args = [join(ROOT, "apps/cli/dist/cli.js"), "review", "--remember"];
    const [code] = await once(spawn(process.execPath, args, { cwd: repo.dir, env, stdio: "inherit" }), "exit");
    console.log(`$ echo $?\n${code}`);
    if (code !== exitCode) throw new Error(`The command should have exited with ${exitCode}.`);
  }
} finally {
  repo.remove();
  await model.close();
}
