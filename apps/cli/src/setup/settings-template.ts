export interface Choices {
  profile?: string;
  model?: { provider: string; name: string };
  /** US dollars per million tokens. */
  inputPrice?: number;
  outputPrice?: number;
  /** The keys that shared settings have chosen already, such as "retrieval.enabled". */
  shared: ReadonlySet<string>;
  /** A workflow that sets the commit status comes with it. */
  gatesByStatus?: boolean;
}

/**
 * A first `.demur.toml`: what a team is most likely to change, and nothing else. A default is written as a comment, since
 * a value would override shared settings, also ones that only CI has or that come later.
 */
export function settingsTemplate({ profile, model, inputPrice, outputPrice, shared, gatesByStatus }: Choices): string {
  const models = model
    ? [
        "[models.deep]",
        `provider = ${JSON.stringify(model.provider)}`,
        `name = ${JSON.stringify(model.name)}`,
        ...(inputPrice === undefined ? [] : [`input_price = ${inputPrice} # US dollars per million tokens`]),
        ...(outputPrice === undefined ? [] : [`output_price = ${outputPrice}`]),
      ]
    : [
        "# Unless a model is named here or in shared settings, only the built-in checks run.",
        "# [models.deep]",
        '# provider = "anthropic" # or openai, google, openrouter, ollama, claude-code',
        '# name = "..."',
      ];
  const advised = (table: string, key: string, rest: string): string =>
    `[${table}]\n${shared.has(`${table}.${key}`) ? "# " : ""}${key} = ${rest}`;
  const gate = `${advised("gate", "request_changes", "false # the required status blocks, and clears itself")}\n\n`;
  return `# For a pull request, demur reads this file from the base branch. It wins over shared settings.
${profile ? "" : "# "}profile = ${JSON.stringify(profile ?? "standard")} # quick, standard or deep

${models.join("\n")}

${advised("retrieval", "enabled", "true # the model may ask for definitions, callers and tests")}

${advised("scope", "reuse_after_rewrite", "true # after a rebase, only files whose patch changed are read again")}

${gatesByStatus ? gate : ""}[block_on]
# severities = ["blocker"] # [] makes findings advisory

[budget]
# per_pr_usd = 5.0

[ignore]
# paths = [] # gitignore syntax
`;
}
