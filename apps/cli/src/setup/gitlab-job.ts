import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { jobTemplate } from "@demur/adapters/gitlab";
import { decodeText } from "@demur/engine";
import { isSeq, parseAllDocuments, visit } from "yaml";
import type { Terminal } from "../output/terminal.js";
import type { Create } from "./create-file.js";

const CI_FILE = ".gitlab-ci.yml";

/** Gives the steps that are left to the user. */
export async function addGitLabJob(
  create: Create,
  { root, source }: { root: string; source?: string },
  terminal: Terminal,
): Promise<string[]> {
  const existing = await readFile(join(root, CI_FILE)).then(decodeText, () => "");
  const job = jobTemplate({ source, stage: stageIn(existing) });
  const written = await create(CI_FILE, async () => job);
  // Printed for pasting, since GitLab starts no merge request pipeline for a rule that only an included file holds.
  const isWanting = !written && !existing.includes("demur mr");
  if (isWanting) terminal.print(`\n${job}`);
  return [
    isWanting ? `Add the job above to ${CI_FILE}. Jobs that must also gate a merge need its first rule too.` : "",
    isWanting && /^include:/m.test(existing) ? "If an included file lists the stages, give demur one of those." : "",
    (written || isWanting) && !source ? "In the job, set DEMUR_SOURCE to where demur is hosted." : "",
    "Create a project access token with the api scope and the Developer role. Add it to the project's CI/CD variables as GITLAB_TOKEN, masked but not protected.",
    'Merge these files, then turn on "Pipelines must succeed" in the project\'s merge request settings.',
  ];
}

/** A job in a stage that is not listed makes the whole file invalid. In the last one, it holds up no other job. */
function stageIn(pipeline: string): string | undefined {
  // A header with the pipeline's inputs is a document of its own.
  const listed = parseAllDocuments(pipeline).at(-1)?.get("stages");
  const stages: string[] = [];
  if (isSeq(listed)) visit(listed, { Scalar: (_, { value }) => void stages.push(String(value)) });
  return stages.includes("test") ? undefined : stages.findLast((stage) => stage !== ".pre" && stage !== ".post");
}
