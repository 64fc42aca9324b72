import type { Model, Price, ProviderSettings } from "@demur/engine";
import type { Access, FamilyModel } from "./access.js";
import { overHttp } from "./api/ask.js";
import { anthropic } from "./families/anthropic.js";
import { claudeCode } from "./families/claude-code/ask.js";
import { chat } from "./families/openai/chat.js";
import { responses } from "./families/openai/responses.js";

const FAMILIES: Record<ProviderSettings["family"], (access: Access, price: Price) => FamilyModel> = {
  openai: (access) => overHttp(chat, access),
  "openai-responses": (access) => overHttp(responses, access),
  anthropic: (access) => overHttp(anthropic, access),
  "claude-code": claudeCode,
};
const MAX_DETAIL_LENGTH = 600;

export function createModel(
  access: Access,
  listing: Pick<Model, "price" | "contextWindow">,
  secrets: readonly string[],
): Model {
  const { ask, ...caller } = FAMILIES[access.provider.family](access, listing.price);
  return {
    name: `${access.model.provider}/${access.model.name}`,
    ...listing,
    ...caller,
    async ask(request, signal) {
      const reply = await ask(request, signal);
      return reply.kind === "complete" ? reply : { ...reply, detail: presentable(reply.detail, secrets) };
    },
  };
}

/** Masked before it is shortened, since half a key would no longer be recognised. */
function presentable(detail: string, secrets: readonly string[]): string {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  const masked = longestFirst.reduce((text, secret) => text.replaceAll(secret, "[masked]"), detail);
  const line = masked.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, MAX_DETAIL_LENGTH)}…` : line;
}
