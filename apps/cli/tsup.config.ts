import { defineConfig } from "tsup";
import { licenceNotices } from "../../scripts/licence-notices.js";
import { narrowImports } from "../../scripts/narrow-imports.js";

export default defineConfig({
  entry: ["src/cli.ts"],
  format: "esm",
  target: "node20",
  noExternal: [/./],
  // Each command, and each heavy library behind it, is a chunk that is read only when it is needed.
  splitting: true,
  clean: true,
  minify: true,
  esbuildPlugins: [narrowImports(), licenceNotices()],
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
