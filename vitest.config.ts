import { defineConfig } from "vitest/config";

export default defineConfig({
  // One file at a time: each starts browsers or workers that want every core.
  test: {
    include: ["tests/**/*.test.ts"],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
