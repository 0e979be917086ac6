import { parentPort, workerData } from "node:worker_threads";
import nodeEndpoint, { type NodeEndpoint } from "comlink/dist/esm/node-adapter";
import * as course from "../generated/course/foldlab";
import * as cpu from "../generated/cpu/foldlab";
import { serveLab } from "./lab";

serveLab(workerData === "course" ? course : cpu, nodeEndpoint(parentPort as unknown as NodeEndpoint));
