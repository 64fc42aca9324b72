import type { SecretLintRuleCreator, SecretLintSourceCode } from "@secretlint/types";

/** The credential with which `text` begins, if the named rule recognises one there. */
export type Recognizer = (rule: string, text: string) => string | undefined;

/**
 * Loads secretlint's recommended rules. They are called directly, because its runner keeps a profiling record of every
 * call, and lets a comment in the text switch rules off.
 */
export async function loadRecognizer(): Promise<Recognizer> {
  const preset = await import("@secretlint/secretlint-rule-preset-recommend");
  const rules: SecretLintRuleCreator<{ enableIDScanRule: boolean }>[] = preset.rules;

  return (rule, content) => {
    const creator = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${rule}`);
    if (!creator) throw new Error(`secretlint's preset has no rule named ${rule}.`);

    let found: string | undefined;
    const { file } = creator.create(
      {
        sharedOptions: {},
        createTranslator: () => (id) => ({ message: "", messageId: String(id), data: undefined }),
        report: ({ range: [start, end] }) => {
          if (start === 0) found ??= content.slice(0, end);
        },
        ignore: () => undefined,
      },
      { enableIDScanRule: true },
    );
    // The rules for tokens read only these two fields, and report before they return.
    file?.({ content, filePath: "text" } as SecretLintSourceCode);
    return found;
  };
}
