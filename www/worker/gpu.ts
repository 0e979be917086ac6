import * as build from "../generated/gpu/foldlab";
import { serveLab } from "./lab";
import { giveUp, showVitals } from "./vitals";

// WebGPU skips a command that fails validation and carries on, and so does CubeCL, which keeps its device to itself.
const { requestDevice } = GPUAdapter.prototype;
GPUAdapter.prototype.requestDevice = async function (descriptor) {
  const device = await requestDevice.call(this, descriptor);
  device.addEventListener("uncapturederror", ({ error }) => giveUp(new Error(error.message)));
  return device;
};

showVitals();
serveLab(build);
