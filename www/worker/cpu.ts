import * as build from "../generated/cpu/foldlab";
import { serveLab } from "./lab";
import { reportLiveness } from "./liveness";

reportLiveness();
serveLab(build);
