import * as build from "../generated/cpu/foldlab";
import { serveLab } from "./lab";

serveLab(build);
