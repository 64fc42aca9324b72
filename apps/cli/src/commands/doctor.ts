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
  shortSha,
} from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { mendable } from "../output/failure.js";
import { withSpinner } from "../output/progress.js";
import type { Session } from "../session.js";
import { loadSettings, readSettings, type SettingsFlags } from "../settings/load.js";
import { checkHostToken } from "../setup/host-token.js";
import { checkModel, type DoctorCheck, uncalledModel } from "../setup/model-check.js";
import { describeValue, valueSources } from "../setup/value-sources.js";

type DoctorFlags = SettingsFlags & { dryRun?: boolean; format: "text" | "json" };

const SIGNS = { ok: "✓", warning: "!", failed: "✗" };
const NAME_WIDTH = 10;

export async function doctorCommand(_operand: undefined, flags: DoctorFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const checks: DoctorCheck[] = [];
  for await (const check of runChecks(flags, session)) {
    checks.push(check);
    const values = check.values?.length
      ? [...check.values.map(describeValue), "Everything else is at its default."]
      : [];
    const lines = [...check.detail.split("\n"), ...values].map(plainText);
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
      : { name: "git", status: "ok", detail: `${root}, compared with ${target.baseRef || shortSha(target.base)}` };
    const token = await checkHostToken(originUrl, session).catch(mendable);
    if (token) yield token instanceof DemurError ? { name: "origin", status: "failed", detail: token.message } : token;
  }

  const local = await loadSettings(root, flags, session).catch(mendable);
  if (local instanceof DemurError) {
    // Whoever is asked to trust a provider wants to see which of its values are the repository's.
    const read = await readSettings(root, flags, session).catch(mendable);
    const values = read instanceof DemurError ? undefined : valueSources(read.origins, flags);
    return yield { name: "settings", status: "failed", detail: local.message, values };
  }
  const { settings, origins } = local;
  const sources = [local.source ?? [], ...(settings.shared ?? []).map(({ source }) => source)].flat();
  const source = sources.join(" over ") || `No ${SETTINGS_FILE}, so the defaults`;
  const cap = settings.budget.unlimited
    ? "no spending limit"
    : `${formatUsd(settings.budget.per_pr_usd)} a pull request`;
  const retrieval = `retrieval ${settings.retrieval.enabled ? "on" : "off"}`;
  const summary = `${source}: ${settings.profile} profile, ${cap}, ${retrieval}`;
  yield { name: "settings", status: "ok", detail: summary, values: valueSources(origins, flags) };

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
  yield settings.unreadKeyFiles?.length
    ? {
        name: "keys",
        status: "warning",
        detail: 'A key file was not read. Run "demur trust" to agree to its provider.',
      }
    : { name: "keys", status: "ok", detail: providers.map(keySource).join(", ") };
  const checked = new Set<Model>();
  for (const role of ["deep", "triage", "fallback"] as const) {
    const model = models[role];
    if (!model || checked.has(model)) continue;
    checked.add(model);
    yield* flags.dryRun
      ? [uncalledModel(model, role)]
      : await withSpinner(
          session.terminal,
          () => `Asking ${plainText(model.name)}`,
          () => checkModel(model, role, settings, session.signal),
        );
  }
}

function providersInUse({ models, providers }: Settings): [name: string, provider: ProviderSettings][] {
  const names = Object.values(models).map((model) => model?.provider);
  return Object.entries(providers).filter(([name]) => names.includes(name));
}

function keySource([name, { family, key_env, key_file }]: [string, ProviderSettings]): string {
  if (family === "claude-code") return `${name} uses the program's own login`;
  const source = key_env ?? key_file;
  return source ? `${name} has its key from ${source}` : `${name} needs none`;
}
