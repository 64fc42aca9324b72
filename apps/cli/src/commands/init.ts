import { lstat, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { openRepository } from "@demur/adapters/git";
import { workflowTemplate } from "@demur/adapters/github";
import { connectModels } from "@demur/adapters/models";
import { DemurError, overridesFrom, parseSettings, plainText, SETTINGS_FILE, type Settings } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { reasonOf } from "../failure.js";
import { loadSettings, type SettingsFlags } from "../local-settings.js";
import type { Session } from "../session.js";
import { type Choices, settingsTemplate } from "../settings-template.js";

interface InitFlags extends SettingsFlags, Pick<Choices, "inputPrice" | "outputPrice"> {
  workflow: boolean;
  action?: string;
  yes?: boolean;
}

const WORKFLOW_FILE = ".github/workflows/demur.yml";
const MODEL_QUESTION =
  "Which model should review? Give provider/name, where the provider is anthropic, openai, google,\n" +
  "openrouter or ollama. Leave it empty to start with the built-in checks alone.\nModel: ";

export async function initCommand(_operand: undefined, flags: InitFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const repository = await openRepository(session.directory, session);
  await repository.close();
  const { root } = repository;

  const create = async (name: string, content: () => Promise<string>): Promise<void> => {
    const path = join(root, name);
    if (await lstat(path).catch(() => undefined)) return terminal.print(`Kept ${name}, which already exists\n`);
    const text = await content();
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text, { flag: "wx" });
    } catch (error) {
      throw new DemurError(`${name} cannot be written (${reasonOf(error)}).\nCheck the folder's permissions.`);
    }
    terminal.print(`Wrote ${name}\n`);
  };

  await create(SETTINGS_FILE, async () => settingsTemplate(await choose(flags, session)));
  // The workflow will see the file alone, without this shell's overrides.
  const { settings } = await loadSettings(root, {}, { ...session, env: {} });
  const keyEnvs = keyVariables(settings);
  if (flags.workflow) await create(WORKFLOW_FILE, async () => workflowTemplate({ action: flags.action, keyEnvs }));

  const steps = await nextSteps(settings, flags, session);
  terminal.print(`\nNext:\n${steps.map((step, index) => `  ${index + 1}. ${plainText(step)}\n`).join("")}`);
  return EXIT.passed;
}

async function choose(flags: InitFlags, session: Session): Promise<Choices> {
  const { terminal, signal, env } = session;
  const asks = terminal.interactive && !flags.yes;
  const overrides = overridesFrom(flags, env);
  if (asks && !overrides.model) overrides.model = (await terminal.ask(MODEL_QUESTION, signal)).trim();
  const parsed = parseSettings(undefined, { overrides });
  if (parsed.kind === "invalid") throw new DemurError(parsed.message);

  const { settings } = parsed;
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
  return { profile: settings.profile, model: settings.models.deep, inputPrice, outputPrice };
}

async function nextSteps(settings: Settings, flags: InitFlags, session: Session): Promise<string[]> {
  const secret = flags.workflow ? ", and add it to the repository's Actions secrets" : "";
  return [
    settings.models.deep ? "" : `Name a model in ${SETTINGS_FILE}. Until then, only the built-in checks run.`,
    (await priceProblem(settings, session)) ?? "",
    ...keyVariables(settings).map((name) => `Set ${name} here${secret}.`),
    'Run "demur doctor", then "demur review".',
    flags.workflow && !flags.action ? `In ${WORKFLOW_FILE}, OWNER stands for the account that hosts demur.` : "",
    flags.workflow ? 'Merge these files, then make the "demur" status a required check.' : "",
  ].filter(Boolean);
}

async function priceProblem(settings: Settings, { env, directory }: Session): Promise<string | undefined> {
  try {
    await connectModels(settings, { env, root: directory, keyless: true });
    return undefined;
  } catch (error) {
    if (error instanceof DemurError) return error.message;
    throw error;
  }
}

function keyVariables({ models, providers }: Settings): string[] {
  const used = [models.deep, models.triage].flatMap((model) => (model && providers[model.provider]?.key_env) || []);
  return [...new Set(used)];
}
