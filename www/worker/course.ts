import * as build from "../generated/course/foldlab";
import { serveLab } from "./lab";
import { reportLiveness } from "./liveness";

reportLiveness();
serveLab(build);
