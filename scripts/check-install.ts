// `npm run test:install -- [ROUTE...] [npm@VERSION...]`: installs the last commit in every documented way, with the
// oldest and the newest npm. It needs an npm registry.
import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { condaPackage, hasMicromamba } from "./conda.mjs";
import { INSTALL_ROUTES, sh } from "./install-routes.js";
import { ROOT } from "./workspace.mjs";

const { PATH } = process.env;

/** Puts that npm first on the PATH, with a Node that it runs on. */
async function switchTo(npm: string, dir: string): Promise<void> {
  const major = Number.parseInt(npm.slice("npm@".length), 10);
  const needsNewerNode = major >= 12 && Number.parseInt(process.versions.node, 10) < 22;
  if (needsNewerNode && !hasMicromamba()) throw new Error(`${npm} needs Node 22 or later, or micromamba to get one.`);
  process.env.PATH = [join(dir, "bin"), ...(needsNewerNode ? [condaPackage("nodejs=24")] : []), PATH].join(delimiter);
  await sh(dir, "npm", "install", "--global", "--prefix", dir, npm);
  assert.equal(Number.parseInt(await sh(dir, "npm", "--version"), 10), major);
}

function chosen(isWanted: (argument: string) => boolean, otherwise: string[]): string[] {
  const given = process.argv.slice(2).filter(isWanted);
  return given.length > 0 ? given : otherwise;
}

const known = [...INSTALL_ROUTES.keys()];
const routes = chosen((argument) => !argument.startsWith("npm@"), known).map((name) => {
  const route = INSTALL_ROUTES.get(name);
  if (!route) throw new Error(`There is no route "${name}". Choose from: ${known.join(", ")}.`);
  return { name, route };
});

for (const npm of chosen((argument) => argument.startsWith("npm@"), ["npm@10", "npm@12"])) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "demur-install-")));
  const clone = join(scratch, "demur");
  try {
    await switchTo(npm, scratch);
    await sh(scratch, "git", "clone", "--quiet", ROOT, clone);
    await sh(clone, "git", "checkout", "--quiet", "-B", "main");
    for (const { name, route } of routes) {
      const start = performance.now();
      try {
        await route(clone, mkdtempSync(join(scratch, `${name}-`)));
        console.log(`${npm}, ${name}: works (${Math.round((performance.now() - start) / 1000)} s)`);
      } catch (error) {
        console.error(`${npm}, ${name}: fails.`, error);
        process.exitCode = 1;
      }
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
