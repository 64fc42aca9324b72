import type { SecretLintRuleCreator, SecretLintSourceCode } from "@secretlint/types";

export interface TokenMatch {
  /** The token's kind with its article: "a GitHub token". */
  name: string;
  start: number;
  end: number;
}

/** These obey comments, read the disk, report ids that are no secret, or know fewer forms than this folder's rules. */
const UNUSED_RULES = /-(?:filter-comments|gcp|aws|privatekey|basicauth|database-connection-string)$/;

/** A finding's fingerprint is made from its message, so a new name here would undo the dismissals of that kind. */
const STORED_NAMES = [
  ...["a 1Password service account token", "an Anthropic key", "a Cloudflare token", "a Databricks token"],
  ...["a Docker token", "a Figma token", "a GitHub token", "a GitLab token", "a Grafana token", "a Groq key"],
  ...["a HashiCorp Vault token", "a Hugging Face token", "a Linear key", "a Notion token", "an npm token"],
  ...["an OpenAI key", "a SendGrid key", "a Shopify token", "a Slack token", "a Stripe key", "a Tailscale key"],
  "a Vercel token",
];

/**
 * Loads secretlint's recommended rules for tokens. They are called directly, because its runner keeps a profiling
 * record of every call, and lets a comment in the text switch rules off.
 */
export async function loadSecretlint(): Promise<(text: string) => TokenMatch[]> {
  const preset = await import("@secretlint/secretlint-rule-preset-recommend");
  const creators: SecretLintRuleCreator[] = preset.rules;
  const matches: TokenMatch[] = [];
  const rules = creators
    .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
    .map(({ meta, create }) =>
      create(
        {
          sharedOptions: {},
          createTranslator: () => (id) => ({ message: "", messageId: String(id), data: undefined }),
          report: ({ message: { messageId }, range: [start, end] }) => {
            matches.push({ name: messageId === "IncomingWebhook" ? "a Slack webhook" : nameOf(meta.id), start, end });
          },
          ignore: () => undefined,
        },
        {},
      ),
    );

  return (content) => {
    // The rules for tokens read only these two fields, and report before they return.
    for (const { file } of rules) file?.({ content, filePath: "text" } as SecretLintSourceCode);
    return matches.splice(0);
  };
}

function nameOf(ruleId: string): string {
  const vendor = ruleId.replace("@secretlint/secretlint-rule-", "");
  const stored = STORED_NAMES.find((name) => name.toLowerCase().replaceAll(" ", "").includes(vendor.replace("-", "")));
  return stored ?? `a token for ${vendor}`;
}
