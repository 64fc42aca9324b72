import { connectModels } from "@demur/adapters/models";
import {
  DemurError,
  overridesFrom,
  parseSettings,
  plainText,
  SETTINGS_FILE,
  type Settings,
  sharedChoices,
} from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { hostOfOrigin } from "../hosted/hosts.js";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { loadSettings, type SettingsFlags } from "../settings/load.js";
import { type Create, createFile } from "../setup/create-file.js";
import { addGitLabJob } from "../setup/gitlab-job.js";
import { addHook } from "../setup/hook.js";
import { type Choices, settingsTemplate } from "../setup/settings-template.js";
import { addWorkflow } from "../setup/workflow.js";

interface InitFlags extends SettingsFlags {
  workflow: boolean;
  hook?: boolean;
  action?: string;
  gitlab?: boolean;
  gitea?: boolean;
  source?: string;
  yes?: boolean;
}

const MODEL_QUESTION =
  "Which model should review? Give provider/name, where the provider is anthropic, openai, google,\n" +
  "openrouter, ollama or claude-code. Leave it empty to start with the built-in checks alone.\nModel: ";

export async function initCommand(_operand: undefined, flags: InitFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const { root, commonDir, hooksDir, originUrl } = await withRepository(session, async (repository) => ({
    root: repository.root,
    commonDir: repository.commonDir,
    hooksDir: await repository.hooksDir(),
    originUrl: await repository.originUrl(),
  }));
  const create: Create = (name, content, mode) => createFile({ root, name, content, mode }, terminal);
  const withCi = flags.workflow && !flags.hook;
  const host = flags.gitlab ? "gitlab" : flags.gitea ? "gitea" : hostOfOrigin({ env: session.env, originUrl });
  const withJob = withCi && host === "gitlab";
  const withWorkflow = withCi && !withJob;

  await create(SETTINGS_FILE, async () =>
    settingsTemplate({ ...(await choose(flags, session)), gatesByStatus: withWorkflow }),
  );
  // The workflow will see the file and the shared settings, without this shell's overrides.
  const isSeen = (name: string): boolean => name === "DEMUR_SETTINGS" || !name.startsWith("DEMUR_");
  const env = Object.fromEntries(Object.entries(session.env).filter(([name]) => isSeen(name)));
  const { settings } = await loadSettings(root, { dryRun: true }, { ...session, env });
  const secret = withCi
    ? `, and add it to the ${withJob ? "project's CI/CD variables" : "repository's Actions secrets"}`
    : "";
  const steps = [
    settings.models.deep ? "" : `Name a model in ${SETTINGS_FILE}. Until then, only the built-in checks run.`,
    (await priceProblem(settings, session)) ?? "",
    ...keyVariables(settings).map((name) => `Set ${name} here${secret}.`),
    withCi && settings.shared ? "Check that CI has this shell's DEMUR_SETTINGS too, as a variable of that name." : "",
    'Run "demur doctor", then "demur review".',
    ...(withWorkflow
      ? await addWorkflow(create, {
          root,
          isOnGitea: host === "gitea",
          action: flags.action,
          keyEnvs: keyVariables(settings),
          requestsChanges: settings.gate.request_changes !== false,
        })
      : []),
    ...(withJob ? await addGitLabJob(create, { root, source: flags.source }, terminal) : []),
    ...(flags.hook ? await addHook(create, { root, commonDir, hooksDir }, session.self) : []),
  ].filter(Boolean);
  terminal.print(`\nNext:\n${steps.map((step, index) => `  ${index + 1}. ${plainText(step)}\n`).join("")}`);
  return EXIT.passed;
}

async function choose(flags: InitFlags, session: Session): Promise<Choices> {
  const { terminal, signal, env } = session;
  const asks = terminal.interactive && !flags.yes;
  const overrides = overridesFrom(flags, env);
  const hasSharedModel = sharedChoices(overrides.shared).models.deep !== undefined;
  if (asks && !overrides.model && !hasSharedModel)
    overrides.model = (await terminal.ask(MODEL_QUESTION, signal)).trim();
  const parsed = parseSettings(undefined, { overrides });
  if (parsed.kind === "invalid") throw new DemurError(parsed.message);

  const { settings, origins } = parsed;
  let { inputPrice, outputPrice } = flags;
  if (asks && (await priceProblem(settings, session))) {
    const askPrice = async (tokens: string): Promise<number | undefined> => {
      const answer = await terminal.ask(`Its price in US dollars per million ${tokens} tokens: `, signal);
      const price = Number.parseFloat(answer.replace("$", ""));
      return price >= 0 ? price : undefined;
    };
    inputPrice ??= await askPrice("prompt");
    outputPrice ??= await askPrice("reply");
  }
  if ((inputPrice === undefined) !== (outputPrice === undefined)) {
    throw new DemurError("Only one of the two prices was given, so nothing was written.\nGive both, or neither.");
  }
  return {
    profile: overrides.profile && settings.profile,
    // A price is written beside the name of its model, so that it does not outlast a change of the shared one.
    model: overrides.model || inputPrice !== undefined ? settings.models.deep : undefined,
    ...{ inputPrice, outputPrice, shared: new Set(origins.map(({ path }) => path.join("."))) },
  };
}

async function priceProblem(settings: Settings, { env, directory }: Session): Promise<string | undefined> {
  try {
    await connectModels(settings, { env, root: directory, keyless: true });
    return undefined;
  } catch (error) {
    return mendable(error).message;
  }
}

function keyVariables({ models, providers }: Settings): string[] {
  const used = Object.values(models).flatMap((model) => (model && providers[model.provider]?.key_env) || []);
  return [...new Set(used)];
}
