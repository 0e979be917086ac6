import * as build from "../generated/gpu/foldlab";
import { serveLab } from "./lab";
import { showVitals } from "./vitals";

showVitals();
serveLab(build);
