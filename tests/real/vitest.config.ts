import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

const GITEA = "tests/real/gitea/**/*.test.ts";

export default defineConfig({
  test: {
    projects: [
      // One file at a time, since a model server takes every core.
      {
        ...base,
        test: {
          ...base.test,
          name: "alone",
          include: ["tests/real/**/*.test.ts"],
          exclude: [GITEA],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
      // Each file has a server of its own, and spends much of its time waiting for that server's queue.
      {
        ...base,
        test: {
          ...base.test,
          name: "gitea",
          include: [GITEA],
          exclude: [],
          maxWorkers: 3,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
