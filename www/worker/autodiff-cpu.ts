import * as build from "../generated/autodiff-cpu/foldlab";
import { serveLab } from "./lab";
import { reportLiveness } from "./liveness";

reportLiveness();
serveLab(build);
