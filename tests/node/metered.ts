// A WebAssembly build that counts its steps: each call, and each turn of a loop. A count does not vary as a time does.

import { readFileSync } from "node:fs";
import binaryen from "binaryen";

const { Features, i32, i64, none } = binaryen;

/** Gives the build's `Lab`, its `memory`, and `steps()` so far. */
export async function metered(build) {
  const module = binaryen.readBinary(readFileSync(`www/generated/${build}/foldlab_bg.wasm`));
  module.setFeatures(module.getFeatures() | Features.MutableGlobals);
  // The pass calls an import at each step. A function inside the module does that far sooner than JavaScript.
  module.runPasses(["log-execution"]);
  module.removeFunction("log_execution");
  module.addGlobal("steps", i64, true, module.i64.const(0n));
  module.addGlobalExport("steps", "steps");
  const oneMore = module.i64.add(module.global.get("steps", i64), module.i64.const(1n));
  module.addFunction("log_execution", i32, none, [], module.global.set("steps", oneMore));
  const bytes = module.emitBinary();
  module.dispose();

  const { initSync, Lab } = await import(`../../www/generated/${build}/foldlab.js`);
  const { memory, steps } = initSync({ module: bytes });
  return { Lab, memory, steps: () => Number(steps.value) };
}
