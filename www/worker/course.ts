import * as build from "../generated/course/foldlab";
import { serveLab } from "./lab";
import { showVitals } from "./vitals";

showVitals();
serveLab(build);
