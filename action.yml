name: demur
description: A model's review of each push, which fails for as long as a blocking finding is open.
branding:
  icon: flag
  color: orange

inputs:
  github_token:
    description: "The token that reads the pull request and posts the review. It needs contents: read and pull-requests: write, and issues: read for the issues that it closes. On Gitea and Forgejo, GITEA_TOKEN under env takes its place."
    default: ${{ github.token }}
  model:
    description: The model, as provider/name, in place of the one in .demur.toml. Its key comes through env.
  profile:
    description: quick, standard or deep, in place of the one in .demur.toml.
  settings:
    description: Settings as TOML, for whatever .demur.toml leaves unset. They are laid over the variable DEMUR_SETTINGS.
  input_price:
    description: What the model costs, in US dollars per million input tokens. Needed only where demur does not know its price.
  output_price:
    description: The same for output tokens.
  full:
    description: Set to true to review the whole pull request, whatever was reviewed before.
  status:
    description: "Set to true to also set the commit status named demur. That needs statuses: write. On Gitea and Forgejo it is always set."

outputs:
  verdict:
    description: approve, request_changes or incomplete.
  report:
    description: The path of the review as JSON.
  sarif:
    description: The path of the findings as SARIF 2.1.0.

runs:
  using: node24
  main: apps/action/dist/index.js
