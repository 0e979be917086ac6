import { parentPort } from "node:worker_threads";
import nodeEndpoint, { type NodeEndpoint } from "comlink/dist/esm/node-adapter";
import * as build from "../generated/cpu/foldlab";
import { serveLab } from "./lab";

serveLab(build, nodeEndpoint(parentPort as unknown as NodeEndpoint));
