// `npm run test:install -- [NAME...]`: installs the last commit in every documented way. It needs an npm registry.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { INSTALL_ROUTES, sh } from "./install-routes.js";
import { ROOT } from "./workspace.mjs";

const names = process.argv.length > 2 ? process.argv.slice(2) : [...INSTALL_ROUTES.keys()];
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "demur-install-")));
const clone = join(scratch, "demur");

try {
  await sh(scratch, "git", "clone", "--quiet", ROOT, clone);
  await sh(clone, "git", "checkout", "--quiet", "-B", "main");
  for (const name of names) {
    const route = INSTALL_ROUTES.get(name);
    if (!route) throw new Error(`There is no route "${name}". Choose from: ${[...INSTALL_ROUTES.keys()].join(", ")}.`);
    const start = performance.now();
    await route(clone, mkdtempSync(join(scratch, `${name}-`)));
    console.log(`${name}: works (${Math.round((performance.now() - start) / 1000)} s)`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
