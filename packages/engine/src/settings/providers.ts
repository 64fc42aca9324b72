import type { SettingsFile } from "./schema.js";

/** They lie beneath all other settings. */
export const PREDEFINED_PROVIDERS: Readonly<Record<string, Partial<SettingsFile["providers"][string]>>> = {
  openai: { family: "openai", base_url: "https://api.openai.com/v1", key_env: "OPENAI_API_KEY" },
  "openai-responses": { family: "openai-responses", base_url: "https://api.openai.com/v1", key_env: "OPENAI_API_KEY" },
  anthropic: { family: "anthropic", base_url: "https://api.anthropic.com", key_env: "ANTHROPIC_API_KEY" },
  google: {
    family: "openai",
    base_url: "https://generativelanguage.googleapis.com/v1beta/openai",
    key_env: "GEMINI_API_KEY",
  },
  openrouter: { family: "openai", base_url: "https://openrouter.ai/api/v1", key_env: "OPENROUTER_API_KEY" },
  ollama: { family: "openai", base_url: "http://localhost:11434/v1" },
  "claude-code": { family: "claude-code" },
};
