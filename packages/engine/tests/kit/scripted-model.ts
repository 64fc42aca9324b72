import type { Model, ModelReply, ModelRequest } from "../../src/index.js";
import { type Claim, claimsIn, knownIn, type PromptRow, rowsIn } from "./prompt.js";

export interface ScriptedCall extends ModelRequest {
  model: string;
  /** All the messages together. */
  text: string;
  rows: PromptRow[];
  claims: Claim[];
}

/** A reply's JSON, in whichever shape the pass asks for. */
export interface ScriptedAnswer {
  findings?: Record<string, unknown>[];
  results?: Record<string, unknown>[];
  [field: string]: unknown;
}

/** Edits the honest answer in place, or returns a `ModelReply` of its own. Anything else that it returns is ignored. */
export type Script = (call: ScriptedCall, answer: ScriptedAnswer) => unknown;

export const REJECTED: ModelReply = { kind: "failed", detail: "Rejected.", retry: "no", billable: false };

/** A filter that declines every prompt with one of these in it. */
export function refusing(...words: string[]): Script {
  return ({ text }) => words.some((word) => text.includes(word)) && { ...REJECTED, detail: "Filtered.", refused: true };
}

/** Finds nothing, and calls everything fixed. */
export const blind: Script = ({ pass }, answer) => {
  answer.findings &&= [];
  if (pass === "recheck") for (const result of answer.results ?? []) result.status = "fixed";
};

/** Has `review` report exactly these, each a blocker "gap" in a.ts unless it says otherwise. */
export function reporting(...findings: Record<string, unknown>[]): Script {
  return ({ pass }, answer) => {
    if (pass !== "review") return;
    answer.findings = findings.map((each) => ({ path: "a.ts", severity: "blocker", message: "gap", ...each }));
  };
}

/** Has `review` name in `bears_on` the known findings with these messages, or all that it is told of. */
export function naming(...messages: string[]): Script {
  return ({ pass, text }, answer) => {
    const named = knownIn(text).filter(({ message }) => messages.length === 0 || messages.includes(message));
    if (pass === "review") answer.bears_on = named.map(({ id }) => id);
  };
}

/** Gives these fields to every result of `recheck` or `verify`. */
export function ruling(pass: "recheck" | "verify", fields: Record<string, unknown>): Script {
  return (call, answer) => {
    if (call.pass === pass) for (const result of answer.results ?? []) Object.assign(result, fields);
  };
}

/** Each script edits what the one before left. The first to return a reply of its own ends it. */
export function inTurn(...scripts: Script[]): Script {
  return async (call, answer) => {
    for (const script of scripts) {
      const reply = await script(call, answer);
      if (isReply(reply)) return reply;
    }
    return undefined;
  };
}

/**
 * Left to itself it reports each line it is shown that holds "BUG:severity:message", confirms what it is asked to
 * verify, and calls a finding fixed once no such line is shown. `usd` is the price of a million tokens, in or out.
 */
export function scriptedModel(name: string, usd: number, script: Script): Model {
  return {
    name,
    price: { input: usd, cachedInput: usd / 10, cacheWrite: usd, output: usd },
    async ask(request: ModelRequest): Promise<ModelReply> {
      const text = request.messages.map((message) => message.text).join("\n");
      const call = { ...request, model: name, text, rows: rowsIn(text), claims: claimsIn(text) };
      const answer = honestAnswer(call);
      const reply = await script(call, answer);
      if (isReply(reply)) return reply;
      const usage = { inputTokens: Math.ceil(text.length / 4), cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 50 };
      return { kind: "complete", text: JSON.stringify(answer), usage };
    },
  };
}

function honestAnswer({ pass, rows, claims }: ScriptedCall): ScriptedAnswer {
  if (pass === "answer") return { reply: "Because." };
  if (pass === "verify") return { results: claims.map(({ id }) => ({ id, status: "confirmed" })) };
  const findings = rows.flatMap(({ path, line, sign, text }) => {
    const [, severity, message] = (sign !== "-" && /BUG:(\w+):(\w+)/.exec(text)) || [];
    return message ? [{ path, start_line: line, end_line: line, quote: text, severity, message, harm: "Harm." }] : [];
  });
  if (pass !== "recheck") return { findings };
  const shown = new Set(findings.map(({ message }) => message));
  return { results: claims.map(({ id, message }) => ({ id, status: shown.has(message) ? "present" : "fixed" })) };
}

function isReply(value: unknown): value is ModelReply {
  return typeof value === "object" && value !== null && "kind" in value;
}
