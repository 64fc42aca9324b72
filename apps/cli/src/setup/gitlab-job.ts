import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { jobTemplate } from "@demur/adapters/gitlab";
import type { Terminal } from "../output/terminal.js";
import type { Create } from "./create-file.js";

const CI_FILE = ".gitlab-ci.yml";

/** Gives the steps that are left to the user. */
export async function addGitLabJob(
  create: Create,
  { root, source }: { root: string; source?: string },
  terminal: Terminal,
): Promise<string[]> {
  const job = jobTemplate({ source });
  const written = await create(CI_FILE, async () => job);
  // Printed for pasting, since GitLab starts no merge request pipeline for a rule that only an included file holds.
  const isWanting = !written && !(await readFile(join(root, CI_FILE), "utf8").catch(() => "")).includes("demur mr");
  if (isWanting) terminal.print(`\n${job}`);
  return [
    isWanting ? `Add the job above to ${CI_FILE}. Jobs that must also gate a merge need its rule too.` : "",
    (written || isWanting) && !source ? "In the job, set DEMUR_SOURCE to where demur is hosted." : "",
    "Create a project access token with the api scope and the Developer role. Add it to the project's CI/CD variables as GITLAB_TOKEN, masked but not protected.",
    'Merge these files, then turn on "Pipelines must succeed" in the project\'s merge request settings.',
  ];
}
