import { actionStep, type WorkflowChoices } from "../forge/workflow.js";

/** A workflow that runs the Action with the least permissions it needs. */
export function workflowTemplate({ action = "OWNER/demur@v1", keyEnvs }: WorkflowChoices = {}): string {
  return `name: demur

on:
  pull_request:
    # A change of base branch fires only "edited". The last three are for the [skip] settings.
    types: [opened, synchronize, reopened, edited, ready_for_review, labeled, unlabeled]
  pull_request_review_comment:
    types: [created]
  issue_comment:
    types: [created]
  merge_group:

permissions:
  contents: read
  issues: read
  pull-requests: write
  statuses: write

jobs:
  review:
    # A skipped job counts as passed, so this must never skip a pull request's own events.
    if: github.event_name != 'issue_comment' || (github.event.issue.pull_request && startsWith(github.event.comment.body, '/demur'))
    runs-on: ubuntu-latest
    # Above limits.minutes, so that a slow review still gets to publish what it found.
    timeout-minutes: 40
    # Only a push cancels a review. Each command and each reply has a group of its own.
    concurrency:
      group: demur-\${{ github.event.comment.id || github.event.pull_request.number || github.run_id }}
      cancel-in-progress: \${{ github.event.action == 'synchronize' }}
${actionStep(action, keyEnvs)}`;
}
