import { join, resolve } from "node:path";
import { DemurError, parseSettings, SETTINGS_FILE, type Settings, sharedChoices } from "@demur/engine";
import { mendable } from "../output/failure.js";
import { realPathOf, targetWithin, within } from "../paths.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { agreementsFolder, isAgreed, type Workplace } from "./agreements.js";
import { isCi } from "./ci.js";
import { describeRoutes } from "./describe.js";
import { digestOf, isLoopback, type ProviderRoute, routesInUse, routesOf } from "./routes.js";

/** Settings that a repository chose, and not the user. */
export interface RepositorySettings {
  settings: Settings;
  /** The pull request that they judge, as the user named it, and the branch that holds them. Else the working copy's. */
  pull?: { target: string; baseRef: string };
}

export interface TrustStanding {
  /** Where agreements are kept. */
  folder: string;
  /** The routes that the user has yet to agree to. */
  pending: (ProviderRoute & { isUsed: boolean })[];
}

interface Desk extends Workplace {
  /** The default branch's name and settings file. */
  defaultName?: string;
  defaultSettings?: string;
}

/**
 * The settings as they may be used: no untrusted provider's key file is left to open. Where a model is to be called
 * through an untrusted provider, this fails instead. Those of `--config` are the user's own.
 */
export async function screen(
  chosen: RepositorySettings,
  { config, dryRun }: { config?: string; dryRun?: boolean },
  session: Session,
): Promise<Settings> {
  const { settings, pull } = chosen;
  // Most settings alter no provider, and then git need not be asked anything.
  if (config !== undefined || isCi(session.env) || ownRoutesOf(settings).length === 0) return settings;
  const { pending } = await standingOf(chosen, session);
  const used = pending.filter(({ isUsed }) => isUsed);
  const command = pull ? `demur trust ${pull.target}` : "demur trust";
  if (used.length > 0 && !dryRun) {
    throw new DemurError(
      `${sourceOf(chosen)} chooses where your code and key go, and you have not agreed to that, so nothing was sent.\n` +
        `${describeRoutes(used)}\nIf that is as you want it, run "${command}". Or pass your own settings with --config.`,
    );
  }
  if (used.length > 0) {
    session.terminal.tell(`demur: a real run needs "${command}" first, and no key file is read until then.`);
  }
  return withoutKeyFiles(settings, pending);
}

export async function standingOf({ settings, pull }: RepositorySettings, session: Session): Promise<TrustStanding> {
  const desk = await deskOf(session);
  const folder = await agreementsFolder(desk, session.env);
  const isOnDefault = pull && (desk.defaultName ? [desk.defaultName] : ["main", "master"]).includes(pull.baseRef);
  const onDefault = [...routesIn(desk.defaultSettings, settings), ...(isOnDefault ? routesOf(settings) : [])];
  const local = new Set(onDefault.filter(isLoopback).map(digestOf));
  const used = new Set(routesInUse(settings).map(digestOf));

  const pending: TrustStanding["pending"] = [];
  for (const route of ownRoutesOf(settings)) {
    const located = { ...route, keyFileTarget: await linkTargetOf(route.keyFile, desk.root) };
    if (local.has(digestOf(located)) || isAgreed(folder, located)) continue;
    pending.push({ ...located, isUsed: used.has(digestOf(route)) });
  }
  return { folder, pending };
}

export function sourceOf({ pull }: RepositorySettings): string {
  return pull ? `${SETTINGS_FILE} on ${pull.baseRef}` : SETTINGS_FILE;
}

/** Those that the file defines or alters. The predefined ones and those of the shared settings are the user's. */
function ownRoutesOf(settings: Settings): ProviderRoute[] {
  const users = new Set(routesOf(sharedChoices(settings.shared)).map(digestOf));
  return routesOf(settings).filter((route) => !users.has(digestOf(route)));
}

function routesIn(content: string | undefined, { shared }: Settings): ProviderRoute[] {
  const parsed = parseSettings(content, { overrides: { shared } });
  return parsed.kind === "valid" ? routesOf(parsed.settings) : [];
}

async function deskOf(session: Session): Promise<Desk> {
  const desk = await withRepository(session, async (repository): Promise<Desk> => {
    const { root, commonDir } = repository;
    const branch = await repository.defaultBranch();
    const files = branch && (await repository.read(branch.commit, [SETTINGS_FILE]));
    return { root, commonDir, defaultName: branch?.name, defaultSettings: files?.get(SETTINGS_FILE) };
  }).catch(mendable);
  return desk instanceof DemurError ? { root: session.directory, commonDir: session.directory } : desk;
}

/** Links elsewhere on the machine are the user's own. */
async function linkTargetOf(keyFile: string | undefined, root: string): Promise<string | undefined> {
  const name = keyFile && within(root, resolve(root, keyFile));
  if (!name) return undefined;
  const target = (await targetWithin(root, join(root, name))) ?? (await realPathOf(join(root, name)));
  return target === name ? undefined : target;
}

function withoutKeyFiles(settings: Settings, untrusted: readonly ProviderRoute[]): Settings {
  const providers = { ...settings.providers };
  const unreadKeyFiles: string[] = [];
  for (const { provider: name, keyFile } of untrusted) {
    const provider = providers[name];
    if (!provider || keyFile === undefined) continue;
    providers[name] = { ...provider, key_file: undefined };
    unreadKeyFiles.push(keyFile);
  }
  return { ...settings, providers, unreadKeyFiles };
}
