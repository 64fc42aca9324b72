// `npm run release -- [REMOTE]`: puts the built Action and command on the branch that `uses: OWNER/demur@v1` names.
import { publishRelease } from "./release-branch.js";
import { buildApps, ROOT } from "./workspace.mjs";

const release = publishRelease(ROOT, process.argv[2] ?? "origin", buildApps);

if (release.kind === "refused") {
  console.error(`Nothing was released. ${release.reason}`);
  process.exitCode = 1;
} else if (release.kind === "exists") {
  console.log(`${release.tag} is already released.`);
} else {
  console.log(`Released ${release.tag} on the branch ${release.branch}.`);
}
