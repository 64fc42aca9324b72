const EXIT_CODES = `
Exit codes:
  0  nothing blocks
  1  an open finding blocks the change
  2  the review is incomplete, or could not run`;

/** What follows the options in each command's help. */
export const EXAMPLES: Record<string, string> = {
  demur: `
Examples:
  demur init                 set up this repository
  demur review               review what you are working on
  demur pr 42                review a pull request, posting nothing
  demur help review          more about one command
${EXIT_CODES}`,
  review: `
Examples:
  demur review                               this branch, as it stands on disk
  demur review --staged                      in a pre-commit hook
  demur review --remember                    pay only for new commits
  demur review --remember --uncommitted      review, fix and review again
  demur review --remember --fixed-in db.ts   a finding is fixed, but still open
  demur review --from-pr 42 --uncommitted    go on from a pull request's review
  demur review --only src/api/               a part of the change
  demur review main..HEAD --dry-run          what would it cost?
  demur review --model ollama/qwen3:8b       without a settings file
  demur review origin/main..HEAD --state "$CACHE/demur" --format sarif
${EXIT_CODES}`,
  pr: `
The token comes from GITHUB_TOKEN, GH_TOKEN or "gh auth token".
For GitHub Enterprise, set GITHUB_SERVER_URL.
For Gitea or Forgejo, set GITEA_TOKEN and GITEA_SERVER_URL.

Examples:
  demur pr 42
  demur pr https://github.com/acme/shop/pull/42 --publish
  demur pr https://gitea.example.com/acme/shop/pulls/42 --publish --status
${EXIT_CODES}`,
  backtest: `
Exits 0 whatever was found, and changes nothing in the repository.

Examples:
  demur backtest --dry-run                   which commits, and what would it cost?
  demur backtest v2.0..HEAD --limit 20 --budget 8
  demur backtest --recent 30                 how often would it block, and at what cost?`,
  stats: `
The token is that of "demur pr" or "demur mr". Exits 0 whatever the figures are, even if they are partial.

Examples:
  demur stats                                the last 30 days
  demur stats --since 2026-01-01 --format json
  demur stats --since 7d --format markdown >> "$GITHUB_STEP_SUMMARY"`,
  learn: `
The token is that of "demur pr" or "demur mr". Exits 2 if rules may be missing, as a request or a model call failed.

Examples:
  demur learn --dry-run                      which reasons, and what would it cost?
  demur learn --since 90d --write`,
  hook: `
"demur init --hook" installs it, under husky too. In a pre-push hook of your own, pass stdin on to:
  demur hook pre-push "$@"

Under lefthook, put that line in .lefthook/pre-push/demur.sh, and this in lefthook.yml:
  pre-push:
    scripts:
      demur.sh: { runner: sh, use_stdin: true }

Under pre-commit, run "pre-commit install --hook-type pre-push", with this among the repos:
  - repo: https://github.com/OWNER/demur
    rev: v1.0.0
    hooks: [{ id: demur }]
${EXIT_CODES}`,
  mr: `
The token is GITLAB_TOKEN, with the api scope.
For a server with a path prefix, set CI_SERVER_URL.

Examples:
  demur mr 42
  demur mr https://gitlab.com/acme/shop/-/merge_requests/42 --publish
  demur mr --publish --format codequality      in a merge request pipeline
${EXIT_CODES}`,
  context: `
Paths start at the repository's root. Exits 0 even when names go unanswered.

Examples:
  demur context symbol:Cart.total callers:refund
  demur context tests:src/cart.ts 'file:src/cart.ts#L10-L80' --format json`,
  state: `
Examples:
  demur state                                what "demur review --remember" knows
  demur state --state "$CACHE/demur" --format json
  demur state 42`,
  dismiss: `
On a pull request, resolve the finding's thread instead.

Examples:
  demur dismiss 3f9a --reason "the caller holds the lock"
  demur dismiss 3f9a --undo --state "$CACHE/demur"`,
  init: `
Examples:
  demur init
  demur init --hook
  demur init --model ollama/qwen3:8b --no-workflow`,
  trust: `
Outside CI, a provider that the repository defines or alters is not called until you agree.
Any change to its address, key or headers needs that again. Exits 2 unless you agree.

Examples:
  demur trust                                the working copy's settings
  demur trust 42                             those that "demur pr 42" would use`,
  doctor: `
Exits 0 when every check passes, and 2 otherwise.

Examples:
  demur doctor
  demur doctor --model ollama/qwen3:8b`,
};
