/**
 * A workflow that runs the Action with the least permissions it needs.
 * `keyEnvs` names the variables that hold the providers' keys; each is filled from the secret of the same name.
 */
export function workflowTemplate(options: { action?: string; keyEnvs?: readonly string[] } = {}): string {
  const { action = "OWNER/demur@v1", keyEnvs = [] } = options;
  const keys = keyEnvs.map((name) => `          ${name}: \${{ secrets.${name} }}\n`).join("");
  return `name: demur

on:
  pull_request:
    # A change of base branch fires only "edited".
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created]
  merge_group:

permissions:
  contents: read
  pull-requests: write
  statuses: write

jobs:
  review:
    # A skipped job counts as passed, so this must never skip a pull request's own events.
    if: github.event_name != 'issue_comment' || (github.event.issue.pull_request && startsWith(github.event.comment.body, '/demur'))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Only a push cancels a review. Each comment has a group of its own.
    concurrency:
      group: demur-\${{ github.event.pull_request.number || github.run_id }}
      cancel-in-progress: \${{ github.event.action == 'synchronize' }}
    steps:
      - uses: ${action}
        with:
          status: true
${keys && `        env:\n${keys}`}`;
}
