export interface Vendor {
  name: string;
  /** How its tokens begin. Text with no such beginning is never looked at more closely. */
  prefix: RegExp;
  /** The secretlint rule that knows the whole shape. */
  rule?: string;
  /** The whole shape, for tokens that secretlint does not know. */
  shape?: RegExp;
}

export const VENDORS: readonly Vendor[] = [
  { name: "a 1Password service account token", prefix: /ops_ey/, rule: "1password" },
  {
    name: "an Anthropic key",
    prefix: /sk-ant-/,
    rule: "anthropic",
    shape: /^sk-ant-(?:api|admin|oat|ort)\d\d-[\w-]{80,}/,
  },
  { name: "an AWS access key", prefix: /A[KS]IA/, rule: "aws" },
  { name: "a Cloudflare token", prefix: /cf(?:k|ut|at)_/, rule: "cloudflare" },
  { name: "a Databricks token", prefix: /dapi/, rule: "databricks" },
  { name: "a Docker token", prefix: /dckr_pat_/, rule: "docker" },
  { name: "a Figma token", prefix: /figd_/, rule: "figma" },
  { name: "a GitHub token", prefix: /gh[pousr]_|github_pat_/, rule: "github" },
  { name: "a GitLab token", prefix: /glpat-/, rule: "gitlab" },
  { name: "a Google API key", prefix: /AIza/, shape: /^AIza[\w-]{35}(?![\w-])/ },
  { name: "a Google OAuth client secret", prefix: /GOCSPX-/, shape: /^GOCSPX-[\w-]{28}(?![\w-])/ },
  { name: "a Grafana token", prefix: /glc_|glsa_/, rule: "grafana" },
  { name: "a Groq key", prefix: /gsk_/, rule: "groq" },
  { name: "a HashiCorp Vault token", prefix: /hv[sbr]\./, rule: "hashicorp-vault" },
  { name: "a Hugging Face token", prefix: /hf_/, rule: "huggingface" },
  { name: "a Linear key", prefix: /lin_api_/, rule: "linear" },
  { name: "a Notion token", prefix: /ntn_/, rule: "notion" },
  { name: "an npm token", prefix: /npm_/, rule: "npm" },
  { name: "an OpenRouter key", prefix: /sk-or-/, shape: /^sk-or-v1-[\da-f]{64}\b/ },
  { name: "an OpenAI key", prefix: /sk-/, rule: "openai", shape: /^sk-(?:proj|svcacct|admin)-[\w-]{48,}/ },
  { name: "a PyPI token", prefix: /pypi-AgE/, shape: /^pypi-AgEIcHlwaS5vcmc[\w-]{50,}/ },
  { name: "a SendGrid key", prefix: /SG\./, rule: "sendgrid", shape: /^SG\.[\w-]{22}\.[\w-]{43}(?![\w-])/ },
  { name: "a Shopify token", prefix: /shp(?:pa|ca|at|ss)_/, rule: "shopify" },
  { name: "a Slack token", prefix: /(?:xox[bpaor]|xapp)-\d/, rule: "slack" },
  { name: "a Slack webhook", prefix: /https:\/\/hooks\.slack\.com\//, rule: "slack" },
  { name: "a Stripe key", prefix: /[sr]k_(?:live|test)_/, rule: "stripe" },
  { name: "a Tailscale key", prefix: /tskey-/, rule: "tailscale" },
  { name: "a Vercel token", prefix: /vc[piark]_/, rule: "vercel" },
];
