import { DemurError, type ModelSettings, type Price, type ProviderSettings, type Settings } from "@demur/engine";
import type { ModelPrice } from "@pydantic/genai-prices";
import { billsCredits, isClaude, marksCache } from "./generations.js";
import { ollamaBilling } from "./ollama/signs.js";

interface PriceQuery {
  model: ModelSettings;
  role: keyof Settings["models"];
  provider: ProviderSettings;
  settings: Settings;
}

interface PriceListing extends Partial<Price> {
  contextWindow?: number;
}

const FREE: PriceListing = { input: 0, output: 0 };
/** Only what is reserved for a call, where the table lacks the model. The program then says what the call cost. */
const USAGE_CREDITS: PriceListing = { input: 10, output: 50 };
/** What Anthropic, and OpenAI for the models that take breakpoints, charge to write to the cache, by the input price. */
const CACHE_WRITE_FACTOR = 1.25;
/** A generous bound on a prompt before retrieval: a cluster, its guidelines and the known findings. */
const PROMPT_KB = 96;
const TOKENS_PER_KB = 1024 / 3;

/** Settings first, then the offline table. Whatever is unknown is taken at the dearer reading, since it feeds a cap. */
export async function priceOf(question: PriceQuery): Promise<{ price: Price; contextWindow?: number }> {
  const { model, role, provider, settings } = question;
  const configured = model.input_price !== undefined && model.output_price !== undefined;
  const listed = configured ? {} : await listingOf(question);
  const input = model.input_price ?? listed.input;
  const output = model.output_price ?? listed.output;
  if ((input === undefined || output === undefined) && !settings.budget.unlimited) {
    throw new DemurError(unpriced(model, role));
  }

  // The table's cache prices go with its own input price, not with one that the user negotiated.
  const cache = model.input_price === undefined ? listed : {};
  const writeFactor =
    ["anthropic", "claude-code"].includes(provider.family) || marksCache(model.name) || isClaude(model.name)
      ? CACHE_WRITE_FACTOR
      : 1;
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

function unpriced({ provider, name }: ModelSettings, role: PriceQuery["role"]): string {
  const elsewhere =
    role === "deep" ? ", as the Action's inputs of those names, or in DEMUR_INPUT_PRICE and DEMUR_OUTPUT_PRICE" : "";
  return (
    `The price of ${provider}/${name} is not known, so the budget cannot be kept.\n` +
    `Take input_price and output_price (US dollars per million tokens) from its provider's price list, and set them under [models.${role}]${elsewhere}. ` +
    "To go without a cap, set unlimited = true under [budget]."
  );
}

async function listingOf(question: PriceQuery): Promise<PriceListing> {
  const { model, provider } = question;
  if (provider.family === "claude-code") {
    if (!billsCredits(model.name)) return FREE;
    const listed = await lookUp({
      ...question,
      model: { provider: "anthropic", name: model.name.replace(/\[.*/, "") },
    });
    return listed.output === undefined ? USAGE_CREDITS : listed;
  }
  const ollama = ollamaBilling(question);
  if (ollama) return ollama === "free" ? FREE : {};
  return lookUp(question);
}

async function lookUp({ model, provider, settings }: PriceQuery): Promise<PriceListing> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const seller = findProvider({ providerApiUrl: provider.base_url }) ?? findProvider({ providerId: model.provider });
  // A server that the table does not know is taken for a gateway, which charges what the model's maker does.
  const found = calcPrice({ input_tokens: 0 }, model.name, seller ? { providerId: seller.id } : {});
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
