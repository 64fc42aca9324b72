export interface WorkflowChoices {
  /** What the step `uses`. */
  action?: string;
  /** The variables that hold the providers' keys. Each is filled from the secret of the same name. */
  keyEnvs?: readonly string[];
}

/** The end of a workflow: the step that runs the Action. `env` are lines of the host's own. */
export function actionStep(action: string, keyEnvs: readonly string[] = [], env: readonly string[] = []): string {
  const variables = [
    ...env,
    "# An organisation's shared settings, if it has any.",
    `DEMUR_SETTINGS: \${{ vars.DEMUR_SETTINGS }}`,
    ...keyEnvs.map((name) => `${name}: \${{ secrets.${name} }}`),
  ];
  return `    steps:
      - uses: ${action}
        with:
          status: true
        env:
${variables.map((line) => `          ${line}\n`).join("")}`;
}
