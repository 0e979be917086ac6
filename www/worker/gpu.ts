import * as build from "../generated/gpu/foldlab";
import { serveLab } from "./lab";

serveLab(build);

// A panic inside a GPU callback rejects a promise that nobody awaits. As an error, it reaches the page.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
