import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const common = { globalSetup: "test/support/build.ts", setupFiles: "test/support/loopback-only.ts" };

export default defineConfig({
  test: {
    // Tests spend much of their time waiting on sockets and child processes.
    maxWorkers: Math.max(availableParallelism(), 3),
    projects: [
      {
        test: {
          ...common,
          name: "unit",
          env: { VORTAL_MODEL: "none" },
          include: ["test/**/*.test.ts"],
          exclude: ["test/system/**"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          ...common,
          name: "system",
          globalSetup: [common.globalSetup, "test/support/model.ts", "test/system/support/shared-stack.ts"],
          include: ["test/system/**/*.test.ts"],
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
