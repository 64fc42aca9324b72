import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  ...base,
  // One file at a time, since a model server takes every core.
  test: { ...base.test, include: ["tests/real/**/*.test.ts"], exclude: [], fileParallelism: false },
});
