import {
  DemurError,
  type Message,
  type Model,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
  type Price,
} from "@demur/engine";
import * as z from "zod";
import type { Access, FamilyModel } from "../../access.js";
import { parseJson } from "../../api/body.js";
import {
  billed,
  type FailedReply,
  failure,
  MAX_REPLY_BYTES,
  NOTHING_BILLED,
  replyOf,
  TOO_LARGE,
  timedOut,
} from "../../reply.js";
import { claudeEffort, claudeUsage } from "../anthropic.js";
import { budgetArguments, creditsSpent, isIncluded } from "./credits.js";
import { type Ended, runClaude, TOKEN_VARIABLE } from "./program.js";

/** No tools, MCP servers, hooks, plugins, commands, memory files or settings, and nothing kept afterwards. */
const ISOLATED = [
  ...["--tools", "", "--safe-mode", "--setting-sources", ""],
  ...["--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"],
];

const result = z.object({
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().nullish(),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  stop_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  usage: z.unknown().optional(),
});

/** The installed `claude` program, so that a subscription can pay. */
export function claudeCode(access: Access, price: Price): FamilyModel {
  const { model, provider, env } = access;
  if (!/^\w[^\s\0]*$/.test(model.name)) {
    throw new DemurError(`"${model.name}" is no model's name. Write one that Claude Code knows, such as "sonnet".`);
  }
  const effort = ["--effort", claudeEffort(model.reasoning_effort) ?? "medium"];
  let takesEffort = true;

  const ask: Model["ask"] = async (request, signal) => {
    const withEffort = takesEffort;
    const ended = await runClaude({
      args: [
        "-p",
        "--model",
        model.name,
        ...ISOLATED,
        ...(withEffort ? effort : []),
        ...argumentsFor(request),
        ...budgetArguments(model, price, request),
      ],
      stdin: transcript(request.messages),
      env,
      // Otherwise "@path" in the reviewed code would attach that file.
      settings: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_MAX_OUTPUT_TOKENS: `${request.maxTokens}` },
      timeoutMs: Math.ceil(provider.timeout_s * 1000),
      maxBytes: MAX_REPLY_BYTES,
      signal,
    });
    if (ended.kind === "not-started") return failure("give-up", ended.message);
    if (ended.kind === "too-large") return TOO_LARGE;
    if (ended.kind === "timed-out") return timedOut("claude", access);
    const reply = read(ended, model);
    const wasNotRun = reply.kind === "failed" && !reply.billable && !reply.usage;
    if (!withEffort || !wasNotRun || !/\beffort\b/.test(reply.detail)) return reply;
    takesEffort = false;
    return ask(request, signal);
  };
  return { ask, mayCharge: !isIncluded(model), stepDowns: () => (takesEffort ? [] : [{ refused: "--effort" }]) };
}

function argumentsFor({ messages, schema }: ModelRequest): string[] {
  const system = messages.find(({ role }) => role === "system")?.text ?? "";
  // The program refuses a schema that declares a draft newer than 07.
  const undeclared = JSON.stringify({ ...schema, $schema: undefined });
  return ["--system-prompt", system, "--output-format", "json", "--json-schema", undeclared];
}

/** The program takes one prompt, so a later round is the earlier one with the exchange appended. */
function transcript(messages: readonly Message[]): string {
  return messages
    .filter(({ role }) => role !== "system")
    .map(({ role, text }) => (role === "assistant" ? `You answered:\n${text}` : text))
    .join("\n\n");
}

function read({ ok, stdout, stderr }: Ended & { kind: "exited" }, model: ModelSettings): ModelReply {
  const json = parseJson(stdout);
  const ending = result.safeParse(json).data;
  if (!ending) {
    const said = stderr.trim() || stdout.trim();
    return ok ? billed("later", `claude printed no result. ${said}`) : diagnose(said);
  }

  const { subtype, structured_output: answer, stop_reason: reason } = ending;
  const tokens = claudeUsage.safeParse(ending.usage).data;
  const usd = creditsSpent(json, model);
  // A count of no tokens beside an answer would read as a prompt that was dropped.
  const usage = usd !== undefined && (tokens || !answer) ? { ...NOTHING_BILLED, ...tokens, usd } : tokens;
  const said = ending.result || ending.errors.join(" ");
  const succeeded = ok && subtype === "success" && !ending.is_error;
  if (reason === "refusal") return replyOf({ reason, text: "", usage: usage ?? NOTHING_BILLED });
  if (reason === "max_tokens") return replyOf({ reason, text: "", usage });
  if (succeeded && answer) return { kind: "complete", text: JSON.stringify(answer), usage };
  if (subtype === "error_max_budget_usd") {
    const detail = "claude stopped at the usage credits that were set aside for the call. Raise limits.max_tokens.";
    return { kind: "unfinished", detail, usage, cutOff: true };
  }
  if (/output token maximum/.test(said) && ending.is_error) return replyOf({ reason: "max_tokens", text: "", usage });
  if (succeeded || subtype.startsWith("error_max")) {
    return { kind: "unfinished", detail: `claude ended without a structured answer (${subtype}).`, usage };
  }
  return { ...diagnose(said, ending.api_error_status ?? 0), usage };
}

function diagnose(said: string, status = 0): FailedReply {
  const told = (retry: FailedReply["retry"], what: string): FailedReply =>
    failure(retry, said ? `${what} It said: ${said}` : what);
  if (status === 401 || status === 403 || /\/login|not logged in|invalid api key|authenticat|oauth token/i.test(said))
    return told("give-up", `claude is not signed in. Run "claude" and sign in, or set ${TOKEN_VARIABLE}.`);
  if (/unknown option/i.test(said))
    return told("give-up", 'This claude is too old to be run without tools and settings. Run "claude update".');
  if (/usage limit|hit your .{0,20}limit|(?:hour|weekly) limit|credit balance/i.test(said))
    return told("give-up", "The subscription has reached its limit. Run again once that resets.");
  if (status === 404 || /issue with the selected model/i.test(said))
    return told("give-up", "claude cannot use this model. Check its name, and that the subscription includes it.");
  if (status === 413 || /prompt is too long|usage policy|content filter/i.test(said))
    return { ...told("no", "claude declined what the request holds."), refused: true };
  const isRejected = status >= 400 && status < 500 && ![408, 409, 429].includes(status);
  return isRejected ? told("no", "claude's request was rejected.") : told("later", "claude failed to answer.");
}
