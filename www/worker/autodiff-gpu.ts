import * as build from "../generated/autodiff-gpu/foldlab";
import { serveLab } from "./lab";
import { reportLiveness } from "./liveness";

reportLiveness();
serveLab(build);
