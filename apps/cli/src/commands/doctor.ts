import { openRepository } from "@demur/adapters/git";
import { checkClaudeProgram, connectModels } from "@demur/adapters/models";
import {
  DemurError,
  formatUsd,
  type Model,
  type ProviderSettings,
  plainText,
  SETTINGS_FILE,
  type Settings,
} from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { mendable } from "../output/failure.js";
import { withSpinner } from "../output/progress.js";
import type { Session } from "../session.js";
import { loadSettings, type SettingsFlags } from "../settings/load.js";
import { checkGitLabToken } from "../setup/gitlab-token.js";

interface DoctorCheck {
  name: string;
  status: "ok" | "warning" | "failed";
  detail: string;
}

type DoctorFlags = SettingsFlags & { dryRun?: boolean; format: "text" | "json" };

const SIGNS = { ok: "✓", warning: "!", failed: "✗" };
const NAME_WIDTH = 10;
const PATIENCE_S = 90;
const PROBE_SCHEMA = {
  type: "object",
  properties: { findings: { type: "array", items: { type: "string" } } },
  required: ["findings"],
  additionalProperties: false,
};

export async function doctorCommand(_operand: undefined, flags: DoctorFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const checks: DoctorCheck[] = [];
  for await (const check of runChecks(flags, session)) {
    checks.push(check);
    const lines = check.detail.split("\n").map(plainText);
    const detail = lines.join(`\n${" ".repeat(NAME_WIDTH + 2)}`);
    if (flags.format === "text") terminal.print(`${SIGNS[check.status]} ${check.name.padEnd(NAME_WIDTH)}${detail}\n`);
  }
  const ok = checks.every(({ status }) => status !== "failed");
  if (flags.format === "json") terminal.printJson({ version: 1, ok, checks });
  return ok ? EXIT.passed : EXIT.failed;
}

/** Goes on past a failure wherever the later checks still mean something. */
async function* runChecks(flags: DoctorFlags, session: Session): AsyncGenerator<DoctorCheck> {
  const repository = await openRepository(session.directory, session).catch(mendable);
  const root = repository instanceof DemurError ? session.directory : repository.root;
  if (repository instanceof DemurError) {
    yield { name: "git", status: "failed", detail: repository.message };
  } else {
    const originUrl = await repository.originUrl();
    const target = await repository
      .target({ include: "commits" })
      .catch(mendable)
      .finally(() => repository.close());
    yield target instanceof DemurError
      ? { name: "git", status: "warning", detail: target.message }
      : { name: "git", status: "ok", detail: `${root}, compared with ${target.baseRef || target.base.slice(0, 7)}` };
    const token = await checkGitLabToken(originUrl, session);
    if (token) yield { name: "gitlab", ...token };
  }

  const local = await loadSettings(root, flags, session).catch(mendable);
  if (local instanceof DemurError) return yield { name: "settings", status: "failed", detail: local.message };
  const { settings, source = `No ${SETTINGS_FILE}, so the defaults` } = local;
  const cap = settings.budget.unlimited
    ? "no spending limit"
    : `${formatUsd(settings.budget.per_pr_usd)} a pull request`;
  const retrieval = `retrieval ${settings.retrieval.enabled ? "on" : "off"}`;
  yield { name: "settings", status: "ok", detail: `${source}: ${settings.profile} profile, ${cap}, ${retrieval}` };

  const providers = providersInUse(settings);
  if (providers.some(([, { family }]) => family === "claude-code")) {
    const { ok, detail } = await checkClaudeProgram(session.env, session.signal);
    yield { name: "claude", status: ok ? "ok" : "failed", detail };
    if (!ok) return;
  }

  const connection = await connectModels(settings, { env: session.env, root }).catch(mendable);
  if (connection instanceof DemurError) return yield { name: "model", status: "failed", detail: connection.message };
  const { models } = connection;
  if (models.kind === "unavailable") return yield { name: "keys", status: "failed", detail: models.reason };
  if (models.kind === "none") {
    const detail = `No model is configured, so only the built-in checks run.\nName one under [models.deep] in ${SETTINGS_FILE}, or pass --model.`;
    return yield { name: "model", status: "warning", detail };
  }
  yield { name: "keys", status: "ok", detail: providers.map(keySource).join(", ") };
  for (const model of new Set([models.deep, models.triage])) {
    yield flags.dryRun
      ? { name: "model", status: "ok", detail: `${model.name} was not called. ${pricing(model)}` }
      : await withSpinner(
          session.terminal,
          () => `Asking ${plainText(model.name)}`,
          () => probe(model, settings, session.signal),
        );
    for (const { refused, instead } of model.stepDowns?.() ?? []) {
      const detail = `${model.name} refused ${refused}, so reviews will ${instead ? `send ${instead} instead` : "leave that out"}.`;
      yield { name: "model", status: "warning", detail };
    }
  }
}

/** Asks as a review would, structured output and reply limit included, since those are what servers refuse. */
async function probe(model: Model, settings: Settings, signal: AbortSignal): Promise<DoctorCheck> {
  const patience = AbortSignal.timeout(PATIENCE_S * 1000);
  const messages = [
    { role: "system", text: "This is a test of the connection. Reply in JSON." },
    { role: "user", text: 'Reply with {"findings": []}.' },
  ] as const;
  const request = { pass: "review", messages, schema: PROBE_SCHEMA, maxTokens: settings.limits.max_tokens } as const;
  try {
    const reply = await model.ask(request, AbortSignal.any([signal, patience]));
    if (reply.kind !== "complete") return { name: "model", status: "failed", detail: `${model.name}: ${reply.detail}` };
    if (reply.text.includes("findings"))
      return { name: "model", status: "ok", detail: `${model.name} answers. ${pricing(model)}` };
    const detail = `${model.name} answered, but not with the JSON that was asked for.\nChoose a model that supports structured output.`;
    return { name: "model", status: "failed", detail };
  } catch (error) {
    if (!patience.aborted) throw error;
    const detail = `${model.name} did not answer within ${PATIENCE_S} s.\nCheck its provider's base_url, and any proxy.`;
    return { name: "model", status: "failed", detail };
  }
}

function pricing({ price }: Model): string {
  if (price.input + price.output === 0) return "It counts as free.";
  return `${formatUsd(price.input)} in and ${formatUsd(price.output)} out, per million tokens.`;
}

function providersInUse({ models, providers }: Settings): [name: string, provider: ProviderSettings][] {
  return Object.entries(providers).filter(
    ([name]) => name === models.deep?.provider || name === models.triage?.provider,
  );
}

function keySource([name, { family, key_env, key_file }]: [string, ProviderSettings]): string {
  if (family === "claude-code") return `${name} uses the program's own login`;
  const source = key_env ?? key_file;
  return source ? `${name} has its key from ${source}` : `${name} needs none`;
}
