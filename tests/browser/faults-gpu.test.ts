// WebGPU skips a command that it refuses, and carries on. Scores from such a run would be wrong.

import { expect, test } from "vitest";
import { expectAgreement } from "../recorded";
import { SOFTWARE_GPU, useSite } from "./harness";
import { partsOf } from "./page-parts";

const open = useSite(SOFTWARE_GPU);
const settings = (width) => `data = blobs(per_class=6)
cv = KFold(2, shuffle=True, random_state=0)
model = nn.Sequential(nn.Linear(2, ${width}), nn.Linear(${width}, 3))
optimizer = SGD(lr=0.3)
epochs = 3
scoring = "log_loss"
`;

/** Each spoils one call in the worker, so that the browser's own validation refuses it. */
function spoil(fault) {
  const once = ({ prototype }, method, change, spared = 0) => {
    const original = prototype[method];
    prototype[method] = function (...parameters) {
      return original.apply(this, spared-- === 0 ? change(...parameters) : parameters);
    };
  };
  ({
    "a dispatch": () => once(GPUComputePassEncoder, "dispatchWorkgroups", () => [1 << 20], 3),
    "a binding": () => once(GPUDevice, "createBindGroup", (group) => [{ ...group, entries: [] }], 1),
    "an upload": () => once(GPUQueue, "writeBuffer", (buffer, _, ...rest) => [buffer, 2 ** 31, ...rest]),
    "the copy that is read back": () =>
      once(GPUCommandEncoder, "copyBufferToBuffer", (from, _, ...rest) => [from, 2 ** 31, ...rest]),
    "a shader": () => once(GPUDevice, "createShaderModule", () => [{ code: "not WGSL" }]),
    "a pipeline": () =>
      once(GPUDevice, "createComputePipeline", (pipeline) => [
        { ...pipeline, compute: { ...pipeline.compute, entryPoint: "absent" } },
      ]),
  })[fault]();
}

test('"Try the GPU" and "Try the CPU" rewrite the text and run it', async () => {
  const { lab, button, write, run, settings: text } = partsOf(await open("lab.html"));
  await write(settings(4));
  await run();
  const printed = () => lab.locator(".printed").innerText();
  const onCpu = await printed();
  await button("Try the GPU").click();
  await lab.getByText(/^Took .* on WebGPU/).waitFor();
  expect([await text(), await printed()]).toEqual([expect.stringContaining('device = "gpu"'), onCpu]);
  await button("Try the CPU").click();
  await lab.getByText("The settings ask for the CPU.").waitFor();
  expect((await text()).match(/device = .*/g)).toEqual(['device = "cpu"']);
});

test("when a command fails validation, the CPU does the run, and the next one is the GPU's again", async () => {
  const { page, lab, write, run } = partsOf(await open("lab.html"));
  const on = (device, width) => write(`${settings(width)}device = "${device}"`).then(run);
  const faults = [
    "a dispatch",
    "a binding",
    "an upload",
    "the copy that is read back",
    "a shader",
    "a pipeline",
  ];
  await on("gpu", 4);
  for (const fault of faults) {
    for (const worker of page.workers()) await worker.evaluate(spoil, fault).catch(() => {});
    // Another width needs other shaders.
    const report = await on("gpu", 5);
    expect.soft(report.device.kind, fault).toBe("cpu");
    await lab.getByText("WebGPU failed to start or was lost").waitFor();
    expectAgreement(report, await on("cpu", 5));
    expect((await on("gpu", 4)).device.kind).toBe("webgpu");
  }
});
