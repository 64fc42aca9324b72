export interface WorkflowChoices {
  /** What the step `uses`. */
  action?: string;
  /** The variables that hold the providers' keys. Each is filled from the secret of the same name. */
  keyEnvs?: readonly string[];
}

/** The end of the step's `env`. */
export function secretLines(keyEnvs: WorkflowChoices["keyEnvs"] = []): string {
  return [
    "# An organisation's shared settings, if it has any.",
    `DEMUR_SETTINGS: \${{ vars.DEMUR_SETTINGS }}`,
    ...keyEnvs.map((name) => `${name}: \${{ secrets.${name} }}`),
  ]
    .map((line) => `          ${line}\n`)
    .join("");
}
