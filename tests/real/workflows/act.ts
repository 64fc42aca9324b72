import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { gitEnvironment } from "@demur/testkit/git";
import { ROOT } from "../../../scripts/workspace.mjs";
import { type CommandRun, runProgram } from "../command.js";
import { locate } from "../locate.js";

export interface ActJob {
  /** The repository's working copy. */
  dir: string;
  /** The workflow's path in it. */
  workflow: string;
  event: string;
  payload: object;
  /** What the forge's own runner would set. */
  variables: Record<string, string>;
  secrets: Record<string, string> & { GITHUB_TOKEN: string };
}

/** Runs a workflow with `act` on this machine, offline, with the built Action in place of `OWNER/demur@v1`. */
export async function act({ dir, workflow, event, payload, variables, secrets }: ActJob): Promise<CommandRun> {
  const home = mkdtempSync(join(tmpdir(), "demur-act-"));
  try {
    // act copies the whole of an Action's folder for each job.
    const action = join(home, "action");
    for (const path of ["action.yml", "apps/action/dist", "apps/action/package.json"]) {
      cpSync(join(ROOT, path), join(action, path), { recursive: true });
    }
    writeFileSync(join(home, "event.json"), JSON.stringify(payload));
    const each = (flag: string, values: Record<string, string>): string[] =>
      Object.entries(values).map(([name, value]) => `${flag}=${name}=${value}`);
    const args = [
      event,
      `--workflows=${workflow}`,
      `--eventpath=${join(home, "event.json")}`,
      "--platform=ubuntu-latest=-self-hosted",
      `--local-repository=OWNER/demur@v1=${action}`,
      "--action-offline-mode",
      // It would listen beyond loopback.
      "--no-cache-server",
      "--container-daemon-socket=-",
      ...each("--env", variables),
      ...each("--secret", secrets),
    ];
    const PATH = [folderOfNode24(), process.env.PATH].join(delimiter);
    return await runProgram("act", args, dir, {
      ...gitEnvironment(),
      PATH,
      HOME: home,
      ACT_DISABLE_VERSION_CHECK: "1",
      // Otherwise it looks for the user's Docker, which no job here needs.
      DOCKER_HOST: `unix://${join(home, "absent.sock")}`,
    });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** act starts whichever `node` comes first, whatever `action.yml` asks for. */
function folderOfNode24(): string {
  const found = locate("node").find((node) => `${spawnSync(node, ["--version"]).stdout}`.startsWith("v24."));
  if (found) return dirname(found);
  throw new Error('No Node 24 is on the PATH. "npm run test:real" installs it where there is micromamba.');
}
