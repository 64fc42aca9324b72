import { defineConfig } from "tsup";
import { licenceNotices } from "../../scripts/licence-notices.js";

// One file that runs with bare Node: a runner installs nothing for an Action.
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  noExternal: [/./],
  splitting: false,
  clean: true,
  minify: true,
  esbuildPlugins: [licenceNotices()],
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
});
