import { type LocalRepository, openRepository } from "@demur/adapters/git";
import { connectModels } from "@demur/adapters/models";
import { DemurError, estimate, type Ports, passesGate, plainText, type ReviewRequest, review } from "@demur/engine";
import type { Marker } from "@demur/marker";
import { githubTokens } from "../github-tokens.js";
import { readGuidelines } from "../guidelines.js";
import { loadSettings, type SettingsFlags } from "../local-settings.js";
import { type Format, presentEstimate, presentReview } from "../present.js";
import { withProgress } from "../progress.js";
import type { Session } from "../session.js";
import { checkWritable, historyOf, readState, writeState } from "../state-file.js";
import { rememberedPath, type StateFlags, statePath } from "../state-path.js";

interface ReviewFlags extends SettingsFlags, StateFlags {
  staged?: boolean;
  full?: boolean;
  dryRun?: boolean;
  format: Format;
}

const LEFT_OUT =
  "Uncommitted changes were left out, because saved state describes commits. Commit them to have them reviewed.";
const EMPTY_RANGE = "The range holds no commits. Name the base first and the change last, as in main..HEAD.";

export async function reviewCommand(range: string | undefined, flags: ReviewFlags, session: Session): Promise<number> {
  const { terminal, signal } = session;
  const repository = await openRepository(session.directory, session);
  try {
    const stateFile = flags.remember
      ? await rememberedPath(repository, range)
      : flags.state && (await statePath(flags, session));
    const { request, ports } = await prepare(repository, { ...flags, range, stateFile }, session);
    if (flags.dryRun) return presentEstimate(await estimate(request, ports), flags.format, terminal);

    if (stateFile) await checkWritable(stateFile);
    const result = await withProgress(terminal, (onProgress) => review(request, { ...ports, onProgress }));
    signal.throwIfAborted();
    const passes = passesGate(result.verdict, request.settings);
    const advice = adviceFor(flags.state ?? stateFile, flags.remember === true && range === undefined);
    let exitCode: number;
    try {
      if (stateFile) await save(stateFile, result.marker, session);
    } finally {
      // The review was paid for, so it is shown even when it could not be saved.
      exitCode = presentReview(result, { format: flags.format, passes, advice }, terminal);
    }
    return exitCode;
  } finally {
    await repository.close();
  }
}

async function prepare(
  repository: LocalRepository,
  options: ReviewFlags & { range?: string; stateFile?: string },
  session: Session,
): Promise<{ request: ReviewRequest; ports: Ports }> {
  const { env, signal } = session;
  const { range, stateFile, staged, full, dryRun } = options;
  const local = await loadSettings(repository.root, options, session);
  const connection = await connectModels(local.settings, { env, root: repository.root, keyless: dryRun });
  if (connection.missingKey && !dryRun) throw new DemurError(connection.missingKey);

  const include = stateFile ? "commits" : staged ? "staged" : range === undefined ? "working-copy" : "commits";
  const { leftOut, ...target } = await repository.target({ range, include });
  // A range written backwards is valid, and would otherwise pass without a word.
  const isEmptyRange = range !== undefined && target.mergeBase === target.head;
  const privatePaths = [...local.privatePaths, ...connection.keyFiles];
  return {
    request: {
      ...target,
      settings: local.settings,
      full,
      secrets: [...connection.secrets, ...githubTokens(env)],
      privatePaths,
      notices: [...(stateFile && leftOut ? [LEFT_OUT] : []), ...(isEmptyRange ? [EMPTY_RANGE] : [])],
    },
    ports: {
      repository,
      models: connection.models,
      history: stateFile ? async () => historyOf(await readState(stateFile)) : undefined,
      guidelines: (paths) => readGuidelines(repository, paths, privatePaths),
      signal,
    },
  };
}

async function save(path: string, marker: Marker, { terminal }: Session): Promise<void> {
  const backup = await writeState(path, marker);
  if (backup) terminal.tell(`demur: the damaged state was kept as ${plainText(backup)}`);
}

function adviceFor(stateFile: string | undefined, isDefault: boolean): string {
  if (!stateFile) return "To unblock, change the cited lines.";
  return `To unblock, change the cited lines, or run: demur dismiss FINGERPRINT${isDefault ? "" : ` --state ${stateFile}`}`;
}
