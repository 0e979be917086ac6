import * as build from "../generated/course/foldlab";
import { serveLab } from "./lab";

serveLab(build);
