import * as z from "zod";
import {
  environmentName,
  filePath,
  headerName,
  headerValue,
  httpUrl,
  login,
  patterns,
  shortLine,
  text,
} from "./values.js";

export const SETTINGS_FILE = ".demur.toml";
export const PROFILES = ["quick", "standard", "deep"] as const;
export const DEFAULT_LANGUAGE = "English";
/** What OpenAI advises, so that reasoning does not use up the cap and leave no answer. */
export const DEFAULT_MAX_TOKENS = 25_000;
const FAMILIES = ["openai", "openai-responses", "anthropic", "claude-code"] as const;

const extraBody = z.record(z.string(), z.unknown());
const price = z.number().min(0);
const severities = z.array(z.enum(["blocker", "warning", "note"]));

const provider = z.strictObject({
  family: z
    .enum(FAMILIES)
    .optional()
    .describe('The protocol. The default, "openai", is Chat Completions, which most servers imitate.'),
  base_url: httpUrl.optional().describe("Where requests go. A query string is kept. Required unless predefined."),
  key_env: environmentName.optional().describe("The name of the environment variable that holds the key."),
  key_file: filePath.optional().describe("A file that holds the key, instead of key_env."),
  key_header: headerName.optional().describe('The header that carries the key, such as "api-key" for Azure.'),
  timeout_s: z.number().positive().max(86_400).default(600).describe("Seconds to wait for one reply."),
  extra_headers: z.record(headerName, headerValue).optional().describe("Headers added to every request."),
  extra_body: extraBody.optional().describe("Fields added to the body of every request."),
});

const model = z.strictObject({
  provider: text.optional().describe("A predefined provider, or one from [providers]."),
  name: text.optional().describe("The model's name, as its provider spells it."),
  input_price: price.optional().describe("US dollars per million prompt tokens."),
  cached_input_price: price.optional().describe("US dollars per million prompt tokens read from the cache."),
  output_price: price.optional().describe("US dollars per million reply tokens."),
  context_window: z.int().min(1).optional().describe("Tokens that the model can hold, prompt and reply together."),
  reasoning_effort: z
    .enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"])
    .optional()
    .describe("How hard a reasoning model thinks. Left out, it is asked for medium effort or adaptive thinking."),
  thinking_budget: z.int().min(0).optional().describe("Tokens that the model may spend on thinking."),
  extra_body: extraBody.optional().describe("Fields added to the body of this model's requests."),
});

function table<Shape extends z.ZodRawShape>(description: string, shape: Shape): z.ZodPrefault<z.ZodObject<Shape>> {
  const schema: z.ZodObject<Shape> = z.strictObject(shape);
  // A table that is left out is read as an empty one, which fills in the defaults of its keys.
  return schema.prefault({} as z.input<typeof schema>).describe(description);
}

/** `.demur.toml` or shared settings, as written. What spans several keys or several texts is checked in `resolve.ts`. */
export const settingsFile = z.strictObject({
  profile: z.enum(PROFILES).default("standard").describe("Which passes run, and so how much a review costs."),
  language: shortLine
    .default(DEFAULT_LANGUAGE)
    .describe('The language in which the model writes for people, such as "Japanese" or "Brazilian Portuguese".'),
  providers: z
    .record(z.string(), provider)
    .default({})
    .describe(
      "Model servers by name. Built in: anthropic, claude-code, google, ollama, openai, openai-responses, openrouter.",
    ),
  models: table("The models that read the change. With none, only the built-in checks run.", {
    deep: model.optional().describe("The model for deep dives."),
    triage: model.optional().describe("A cheaper model for everything else. Defaults to models.deep."),
    fallback: model.optional().describe("Takes a pass that the planned model refused or could not be reached for."),
  }),
  lenses: table("What the model looks for.", {
    correctness: z.boolean().default(true).describe("Wrong results, crashes, lost data and races."),
    security: z.boolean().default(true).describe("Injection, broken access control and leaks."),
    performance: z.boolean().default(true).describe("Wasted time or memory that users would notice."),
    style: z.boolean().default(false).describe("Naming, clarity and conventions."),
  }),
  block_on: table("What blocks a merge.", {
    severities: severities
      .default(["blocker"])
      .describe("An open finding with one of these severities requests changes. Empty makes findings advisory."),
  }),
  ignore: table("What is never read.", {
    paths: patterns.default([]).describe("Files that are neither reviewed nor retrieved, in gitignore syntax."),
  }),
  budget: table("What a pull request may cost.", {
    per_pr_usd: price.default(5).describe("US dollars, over all runs on one pull request."),
    unlimited: z.boolean().default(false).describe("No cap, instead of per_pr_usd. Allows models of unknown price."),
  }),
  limits: table("Bounds on one run.", {
    deep_calls: z.int().min(0).default(12).describe("Deep dives. Clusters past this go to the triage model."),
    comments: z.int().min(0).default(10).describe("Threads that one run opens for findings that do not block."),
    max_tokens: z
      .int()
      .min(1)
      .default(DEFAULT_MAX_TOKENS)
      .describe("The longest reply, reasoning included. Left out, it doubles for a reply that was cut off."),
    concurrency: z.int().min(1).default(4).describe("Model calls in flight at once."),
    minutes: z
      .number()
      .positive()
      .max(1_440)
      .default(30)
      .describe("How long a run may take. The next run reads what is left."),
  }),
  retrieval: table("Lets a pass ask for code outside the change.", {
    enabled: z.boolean().default(false).describe("Never applies to a pull request from a fork."),
    max_rounds: z.int().min(0).default(1).describe("The rounds of names that a pass gets."),
    max_kb: z.number().min(0).default(64).describe("Kilobytes attached over the whole run."),
  }),
  scope: table("What a later run reads again.", {
    reuse_after_rewrite: z
      .boolean()
      .default(false)
      .describe("After a rebase or amend, review only the files whose patch changed."),
  }),
  state: table("Whose reviews hold demur's memory.", {
    trusted: z
      .array(text)
      .default(["github-actions[bot]"])
      .describe("Logins whose reviews are believed, besides the token's own."),
  }),
  dismissal: table("Who may dismiss a finding.", {
    by: z
      .enum(["anyone", "writers", "not-author"])
      .default("anyone")
      .describe("Whose resolving of a thread dismisses its finding."),
  }),
  gate: table("What turns the check red or green.", {
    incomplete: z.enum(["fail", "pass"]).default("fail").describe("When some of the change is still unread."),
    keyless: z
      .enum(["hold", "pass", "fail"])
      .default("hold")
      .describe('The same, on fork and Dependabot runs with no key. "hold" leaves the status pending.'),
    nearby_fixes: z.boolean().default(true).describe("An edit outside a finding's lines can fix it."),
    request_changes: z.boolean().default(true).describe("A blocking review requests changes. Otherwise it comments."),
  }),
  skip: table("Pull requests that no model reads. Built-in checks and open findings still block them.", {
    drafts: z.boolean().default(false).describe("Wait until a draft is marked ready."),
    authors: z
      .array(login)
      .default([])
      .describe("Logins whose pull requests pass unread. What anyone else pushes to one is read."),
    labels: z.array(text).default([]).describe("Labels that let a pull request pass unread."),
  }),
  replies: table("Replies in demur's threads.", {
    enabled: z.boolean().default(true).describe("A model answers when the author or a writer replies to a finding."),
  }),
  paths: z
    .array(
      z.strictObject({
        match: patterns.min(1).describe("The files that the entry applies to, in gitignore syntax."),
        instructions: text.default("").describe("What the reviewer should know or insist on in those files."),
        block_on: severities.optional().describe("Replaces block_on.severities for those files. The last match wins."),
      }),
    )
    .default([])
    .describe("Guidelines and blocking severities for parts of the repository."),
});

export type SettingsFile = z.output<typeof settingsFile>;

/** At most one of `key_env` and `key_file` is set. `base_url` is empty for the `claude-code` family. */
export type ProviderSettings = z.output<typeof provider> & { family: (typeof FAMILIES)[number]; base_url: string };

export type ModelSettings = z.output<typeof model> & { provider: string; name: string };

/** TOML that lies beneath a repository's file. `source` is what messages call it. */
export interface SharedSettings {
  source: string;
  text: string;
}

/** The file's own shape, with defaults and overrides applied. */
export interface Settings extends Omit<SettingsFile, "providers" | "models"> {
  /** The predefined ones included. Every model's provider is here. */
  providers: Record<string, ProviderSettings>;
  /** `deep` and `triage` are both set or both absent, and `fallback` is set only beside them. */
  models: { [Role in keyof SettingsFile["models"]]: ModelSettings };
  /** The settings name `limits.max_tokens`, which then holds even where it equals the default. */
  wroteMaxTokens: boolean;
  /** What these were read over, the lowest first. Another version of the file is judged over the same. */
  shared?: readonly SharedSettings[];
  /** The `key_file` of each provider that a host took it from, so as not to open it. Retrieval still refuses them. */
  unreadKeyFiles?: string[];
}
