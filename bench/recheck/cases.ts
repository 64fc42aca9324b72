import { readFileSync } from "node:fs";
import type { Model } from "@demur/engine";
import { parse } from "smol-toml";
import * as z from "zod";
import { PullRequest, reporting } from "../../packages/engine/tests/kit/index.js";

const edits = z.array(z.tuple([z.string(), z.string(), z.string()]));
const recheckCase = z.strictObject({
  kind: z.enum(["guard", "caller", "callee"]),
  path: z.string(),
  quote: z.string(),
  message: z.string(),
  harm: z.string(),
  files: z.record(z.string(), z.string()),
  real: edits,
  fake: edits,
});

export type Case = z.infer<typeof recheckCase>;

export interface Played {
  wasAsked: boolean;
  cleared: boolean;
  reason: string;
}

export function readCases(): Case[] {
  const { cases } = parse(readFileSync(new URL("cases.toml", import.meta.url), "utf8"));
  return z.array(recheckCase).parse(cases);
}

/** The blocker is given, and the second push's review finds nothing, so that `model`'s recheck alone decides. */
export async function play(each: Case, fix: "real" | "fake", model: Pick<Model, "ask">): Promise<Played> {
  const { path, quote, message, harm } = each;
  const pull = new PullRequest();
  pull.script = reporting({ path, quote, message, harm });
  await pull.push(each.files);

  for (const [edited, old, replacement] of each[fix]) {
    const replace = (text: string): string => {
      const pieces = text.split(old);
      if (pieces.length !== 2) throw new Error(`${edited} must hold ${JSON.stringify(old)} once.`);
      return pieces.join(replacement);
    };
    pull.commit({ [edited]: replace });
  }
  pull.script = (call) => (call.pass === "recheck" ? model.ask(call) : undefined);
  const { findings, passes } = await pull.review();
  const [finding] = findings;
  return { wasAsked: passes.includes("recheck"), cleared: finding?.status === "fixed", reason: finding?.reason ?? "" };
}
