import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";
import base from "./tsconfig.base.json" with { type: "json" };

// Tests import sibling packages from source, as tsc does, so one package can be tested without building the rest.
const alias = Object.entries(base.compilerOptions.paths).map(([find, [source]]) => ({
  find,
  replacement: fileURLToPath(new URL(source ?? "", import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    // Those need more than Node, npm and git, and have `npm run test:real`.
    exclude: [...configDefaults.exclude, "tests/real/**"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
