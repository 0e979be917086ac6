// Writes the course's made-up tables into data/. Run it from the repository's root.

import { writeFileSync } from "node:fs";
import { syntheticTables } from "./synthetic.js";

for (const [name, text] of Object.entries(syntheticTables(0))) writeFileSync(`data/${name}`, text);
