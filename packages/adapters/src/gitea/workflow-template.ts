import { actionStep, type WorkflowChoices } from "../forge/workflow.js";

/** The folders that the server looks in for workflows. It reads only the first that exists. */
export const WORKFLOW_FOLDERS: readonly string[] = [".forgejo/workflows", ".gitea/workflows", ".github/workflows"];

const BOT_TOKEN = [
  "# A bot account's. No secret's name may begin with GITEA_.",
  `GITEA_TOKEN: \${{ secrets.DEMUR_TOKEN }}`,
];

/** A workflow that runs the Action as a bot account. The two servers look for a bare name on different sites. */
export function workflowTemplate(choices: WorkflowChoices = {}): string {
  const { action = "https://github.com/OWNER/demur@v1", keyEnvs } = choices;
  return `name: demur

on:
  pull_request:
    # A change of base branch fires only "edited". The last two are for the [skip] settings.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  # Commands, and replies in a finding's conversation.
  issue_comment:
    types: [created]

jobs:
  review:
    runs-on: ubuntu-latest
${actionStep(action, keyEnvs, BOT_TOKEN)}`;
}
