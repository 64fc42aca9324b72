import { existsSync } from "node:fs";
import { join } from "node:path";
import * as gitea from "@demur/adapters/gitea";
import * as github from "@demur/adapters/github";
import { SETTINGS_FILE } from "@demur/engine";
import type { Create } from "./create-file.js";

interface WorkflowPlace {
  root: string;
  isOnGitea: boolean;
  action?: string;
  keyEnvs: readonly string[];
  requestsChanges: boolean;
}

const BOT_STEP =
  `Give a bot account write access. Add its token, with the scopes ${gitea.TOKEN_SCOPES}, ` +
  "to the repository's Actions secrets as DEMUR_TOKEN. List its login in state.trusted, so that everyone's commands see its reviews.";

/** Writes the workflow that runs the Action, and gives the steps that are left to the user. */
export async function addWorkflow(create: Create, place: WorkflowPlace): Promise<string[]> {
  const { root, isOnGitea, action } = place;
  // A new folder would hide the workflows that Gitea reads now.
  const folder = isOnGitea
    ? (gitea.WORKFLOW_FOLDERS.find((each) => existsSync(join(root, each))) ?? ".gitea/workflows")
    : ".github/workflows";
  const file = `${folder}/demur.yml`;
  const written = await create(file, async () => (isOnGitea ? gitea : github).workflowTemplate(place));
  return [
    isOnGitea ? BOT_STEP : "",
    written && place.keyEnvs.length === 0
      ? `If the model that you name needs a key, pass it under env in ${file}.`
      : "",
    written && !action ? `In ${file}, replace OWNER with the account that hosts demur.` : "",
    written && !isOnGitea && place.requestsChanges
      ? `Set request_changes = false under [gate] in ${SETTINGS_FILE}, since this workflow gates by a status.`
      : "",
    'Merge these files, then make the "demur" status a required check.',
  ];
}
