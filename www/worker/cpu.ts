import * as build from "../generated/cpu/foldlab";
import { serveLab } from "./lab";
import { showVitals } from "./vitals";

showVitals();
serveLab(build);
