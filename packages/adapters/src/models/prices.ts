import { DemurError, type ModelSettings, type Price, type Settings } from "@demur/engine";
import type { ModelPrice } from "@pydantic/genai-prices";
import type { Endpoint } from "./endpoint.js";

interface Question {
  model: ModelSettings;
  role: "deep" | "triage";
  endpoint: Endpoint;
  settings: Settings;
}

interface Listing extends Partial<Price> {
  contextWindow?: number;
}

const FREE: Listing = { input: 0, output: 0 };
/** What Anthropic charges to write a five-minute cache entry, as a multiple of the input price. */
const ANTHROPIC_WRITE_FACTOR = 1.25;
/** A generous bound on a prompt before retrieval: a cluster, its guidelines and the known findings. */
const PROMPT_KB = 96;
const TOKENS_PER_KB = 1024 / 3;

/** Settings first, then the offline table. Whatever is unknown is taken at the dearer reading, since it feeds a cap. */
export async function priceOf(question: Question): Promise<{ price: Price; contextWindow?: number }> {
  const { model, role, settings } = question;
  const configured = model.input_price !== undefined && model.output_price !== undefined;
  const listed = configured ? {} : model.provider === "ollama" ? FREE : await lookUp(question);
  const input = model.input_price ?? listed.input;
  const output = model.output_price ?? listed.output;
  if ((input === undefined || output === undefined) && !settings.budget.unlimited) {
    throw new DemurError(
      `The price of ${model.provider}/${model.name} is not known, so the budget cannot be kept. ` +
        `Set input_price and output_price (US dollars per million tokens) under [models.${role}], or unlimited = true under [budget].`,
    );
  }

  // The table's cache prices go with its own input price, not with one that the user negotiated.
  const cache = model.input_price === undefined ? listed : {};
  const writeFactor = settings.providers[model.provider]?.family === "anthropic" ? ANTHROPIC_WRITE_FACTOR : 1;
  return {
    price: {
      input: input ?? 0,
      cachedInput: model.cached_input_price ?? cache.cachedInput ?? input ?? 0,
      cacheWrite: cache.cacheWrite ?? (input ?? 0) * writeFactor,
      output: output ?? 0,
    },
    contextWindow: model.context_window ?? listed.contextWindow,
  };
}

async function lookUp({ model, endpoint, settings }: Question): Promise<Listing> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const provider = findProvider({ providerApiUrl: endpoint.baseUrl }) ?? findProvider({ providerId: model.provider });
  // A server that the table does not know is taken for a gateway, which charges what the model's maker does.
  const found = calcPrice({ input_tokens: 0 }, model.name, provider ? { providerId: provider.id } : {});
  if (!found) return {};

  const { retrieval } = settings;
  const longestPrompt = (PROMPT_KB + (retrieval.enabled ? retrieval.max_kb : 0)) * TOKENS_PER_KB;
  const rate = (unit: string): number | undefined => highestRate(found.model_price[unit], longestPrompt);
  return {
    input: rate("input_mtok"),
    cachedInput: rate("cache_read_mtok"),
    cacheWrite: rate("cache_write_mtok"),
    output: rate("output_mtok"),
    contextWindow: found.model.context_window ?? undefined,
  };
}

/** Some models cost more once a prompt passes a length. A tier counts if a prompt of this run could reach it. */
function highestRate(price: ModelPrice[string], promptTokens: number): number | undefined {
  if (typeof price !== "object") return price;
  return price.tiers.reduce(
    (rate, tier) => (tier.start < promptTokens ? Math.max(rate, tier.price) : rate),
    price.base,
  );
}
