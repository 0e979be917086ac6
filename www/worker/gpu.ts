import * as build from "../generated/gpu/foldlab";
import { serveLab } from "./lab";
import { reportLiveness } from "./liveness";

reportLiveness();
serveLab(build);
