// Some models are paid for with usage credits, not by the subscription.
import type { ModelRequest, ModelSettings, Price } from "@demur/engine";
import * as z from "zod";
import { billsCredits } from "../../generations.js";

/** The engine reserves at least this much, so the program cannot be allowed more than the budget holds. */
const CHARACTERS_PER_TOKEN = 2;

const bill = z.object({
  total_cost_usd: z.number().nonnegative(),
  modelUsage: z.record(z.string(), z.unknown()).catch({}),
});

/** The output cap alone is no bound, since the program may ask the model several times for one answer. */
export function budgetArguments(model: ModelSettings, price: Price, { messages, maxTokens }: ModelRequest): string[] {
  if (!billsCredits(model.name) || isIncluded(model)) return [];
  const promptTokens = messages.reduce((sum, { text }) => sum + text.length, 0) / CHARACTERS_PER_TOKEN;
  const usd = (promptTokens * price.input + maxTokens * price.output) / 1e6;
  return ["--max-budget-usd", usd.toFixed(6)];
}

/** The program gives a cost for every model, but only credits are really paid. An alias may lead to a model that takes them. */
export function creditsSpent(result: unknown, model: ModelSettings): number | undefined {
  const said = bill.safeParse(result).data;
  if (!said || isIncluded(model)) return undefined;
  return [model.name, ...Object.keys(said.modelUsage)].some(billsCredits) ? said.total_cost_usd : undefined;
}

/** Plans differ in what they include, and prices of 0 are how a user says that theirs includes this model. */
export function isIncluded({ input_price, output_price }: ModelSettings): boolean {
  return input_price === 0 && output_price === 0;
}
