export interface Choices {
  profile: string;
  model?: { provider: string; name: string };
  /** US dollars per million tokens. */
  inputPrice?: number;
  outputPrice?: number;
  /** A workflow that sets the commit status comes with it. */
  gatesByStatus?: boolean;
}

/** A first `.demur.toml`: what a team is most likely to change, and nothing else. */
export function settingsTemplate({ profile, model, inputPrice, outputPrice, gatesByStatus }: Choices): string {
  const models = model
    ? [
        "[models.deep]",
        `provider = ${JSON.stringify(model.provider)}`,
        `name = ${JSON.stringify(model.name)}`,
        ...(inputPrice === undefined ? [] : [`input_price = ${inputPrice} # US dollars per million tokens`]),
        ...(outputPrice === undefined ? [] : [`output_price = ${outputPrice}`]),
      ]
    : [
        "# Until a model is named here, only the built-in checks run.",
        "# [models.deep]",
        '# provider = "anthropic" # or openai, google, openrouter, ollama, claude-code',
        '# name = "..."',
      ];
  const gate = "[gate]\nrequest_changes = false # the required status blocks, and clears itself\n\n";
  return `# For a pull request, demur reads this file from the base branch.
profile = ${JSON.stringify(profile)} # quick, standard or deep

${models.join("\n")}

[retrieval]
enabled = true # the model may ask for definitions, callers and tests

[block_on]
severities = ["blocker"] # [] makes findings advisory

${gatesByStatus ? gate : ""}[budget]
per_pr_usd = 5.0

[ignore]
paths = [] # gitignore syntax
`;
}
