// node benches/run.js [--quick] [SECTION...] times the build that is in dist/ and lib/.

import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// Node 20 cannot read TypeScript by itself.
await runnerImport("./benches/main.ts");
