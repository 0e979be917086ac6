// The package in Node.

import { Engine } from "./engine";
import { nodeHost } from "./node-host";

export * from "./types";

export const { run, split, exportScript } = new Engine(nodeHost);
