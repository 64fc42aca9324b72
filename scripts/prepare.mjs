// npm runs this before it packs the command, whether for `npm pack` or to install it from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { buildApps, install, ROOT } from "./workspace.mjs";

const { npm_command, npm_config_global_prefix, _PACOTE_NO_PREPARE_ } = process.env;
const fromGitUrl = _PACOTE_NO_PREPARE_ !== undefined;

/**
 * Under `npm install -g`, npm's nested install of its temporary clone is global too, and leaves a link to that clone
 * where the package belongs. npm would unpack through the link and then delete the clone, leaving nothing behind.
 * @param {string} prefix
 * @returns {void}
 */
function replaceGlobalLink(prefix) {
  const target = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/demur");
  if (!existsSync(target) || !lstatSync(target).isSymbolicLink() || realpathSync(target) !== realpathSync(ROOT)) return;
  unlinkSync(target);
  mkdirSync(target);
}

if (fromGitUrl && npm_config_global_prefix) replaceGlobalLink(npm_config_global_prefix);
if (fromGitUrl || npm_command === "pack") {
  install();
  buildApps();
}
