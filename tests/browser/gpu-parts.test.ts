// What is too long for one launch on WebGPU goes in parts.

import { expect, test } from "vitest";
import { expectAgreement } from "../recorded";
import { SOFTWARE_GPU, useSite } from "./harness";
import { run } from "./lab";

const open = useSite(SOFTWARE_GPU);

test("more validation rows than there are workgroups get the CPU's scores", async () => {
  // The room for predicting is at most the training rows, so those are as many.
  const settings = `data = blobs(per_class=66000, centres=[[0], [1]])
cv = ShuffleSplit(1, test_size=0.5)
model = nn.Sequential(nn.Linear(1, 1))
epochs = 1
batch_size = 22000
scoring = "log_loss"`;
  const page = await open();
  const gpu = await run(page, `${settings}\ndevice = "gpu"`);
  expect(gpu.device.kind).toBe("webgpu");
  expectAgreement(gpu, await run(page, `${settings}\ndevice = "cpu"`));
}, 240_000);
