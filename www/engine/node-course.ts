// The course build in Node, for the command. It is no part of the package's interface.

import { Engine } from "./engine";
import { nodeHost } from "./node-host";

export const { course } = new Engine(nodeHost);
