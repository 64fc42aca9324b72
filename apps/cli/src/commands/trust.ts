import { DemurError, plainText, SETTINGS_FILE } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { readSettings, type SettingsFlags } from "../settings/load.js";
import { agree } from "../trust/agreements.js";
import { describeRoutes } from "../trust/describe.js";
import { type RepositorySettings, sourceOf, standingOf } from "../trust/screen.js";

export async function trustCommand(
  target: string | undefined,
  flags: SettingsFlags & { yes?: boolean },
  session: Session,
): Promise<number> {
  const { terminal, signal } = session;
  if (flags.config !== undefined) {
    terminal.print("Settings that you pass with --config are your own, so there is nothing to agree to.\n");
    return EXIT.passed;
  }
  const chosen = await (target === undefined ? ofWorkingCopy(flags, session) : ofPull(target, flags, session));
  const source = plainText(sourceOf(chosen));
  const { folder, pending } = await standingOf(chosen, session);
  if (pending.length === 0) {
    terminal.print(`${source} has no provider that you have yet to agree to.\n`);
    return EXIT.passed;
  }

  const account = `${source} would send your code, and any key named here, to:\n\n${describeRoutes(pending)}\n`;
  if (flags.yes) {
    terminal.print(`${account}\n`);
  } else {
    // Beside the question, so that it is seen even when stdout goes elsewhere.
    terminal.tell(account);
    if (!terminal.interactive) {
      throw new DemurError("There is no terminal to ask on, so nothing is trusted.\nTo agree, add --yes.");
    }
    const answer = await terminal.ask("Trust all of the above in this clone? [y/N] ", signal);
    if (!/^y(?:es)?$/i.test(answer.trim())) throw new DemurError("You did not agree, so nothing is trusted.");
  }
  await agree(folder, pending);
  terminal.print(`Trusted, until any of that changes. To take it back, delete ${plainText(folder)}\n`);
  return EXIT.passed;
}

function ofWorkingCopy(flags: SettingsFlags, session: Session): Promise<RepositorySettings> {
  return withRepository(session, ({ root }) => readSettings(root, flags, session));
}

async function ofPull(target: string, flags: SettingsFlags, session: Session): Promise<RepositorySettings> {
  const { readHostedState } = await import("../hosted/state.js");
  let chosen: RepositorySettings | undefined;
  await readHostedState(target, flags, session, async (settings, baseRef) => {
    chosen = { settings, pull: { target, baseRef } };
    return settings;
  });
  if (chosen) return chosen;
  throw new DemurError(`The base branch of ${target} has no usable ${SETTINGS_FILE}, so there is nothing to agree to.`);
}
