import { defineConfig } from "vitest/config";

/** These keep every core busy or depend on speed, and npm may bundle again when the last one packs. */
const ALONE = ["tests/browser/{gpu,faults-workers,run}*.test.ts", "tests/package/install.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // One project after another. `./build.sh test` leaves out the last.
    projects: [
      // Most tests wait for one thread at a time.
      {
        name: "paired",
        include: ["tests/**/*.test.ts"],
        exclude: [...ALONE, "tests/peers/**"],
        maxWorkers: 2,
      },
      { name: "alone", include: ALONE, maxWorkers: 1 },
      { name: "peers", include: ["tests/peers/*.test.ts"], maxWorkers: 1 },
    ].map((test, groupOrder) => ({ extends: true as const, test: { ...test, sequence: { groupOrder } } })),
  },
});
