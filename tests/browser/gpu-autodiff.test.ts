// Networks that train through Burn's modules and autodiff, on the CPU and on Chromium's software adapter.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectAgreement } from "../recorded";
import RECORDED from "../recorded/networks.json";
import { SOFTWARE_GPU, useSite } from "./harness";
import { run } from "./lab";

const open = useSite(SOFTWARE_GPU);
const KINDS = { cpu: "cpu", gpu: "webgpu" };

async function runOn(device, page, settings) {
  const report = await run(page, `${settings}\ndevice = "${device}"`);
  expect(report.device.kind, report.device.reason).toBe(KINDS[device]);
  return report;
}

test("the recording is of the picker's convolutional network", () => {
  const model = (settings) => settings.match(/model = .*optimizer = .*?\n/s)[0];
  const example = readFileSync("www/examples/mnist-convolutional.py", "utf8");
  expect(model(RECORDED["the example"].settings)).toBe(model(example));
});

describe.each(Object.keys(KINDS))("on the %s", (device) => {
  test.each(Object.keys(RECORDED))("%s: PyTorch's scores", async (name) => {
    expectAgreement(await runOn(device, await open(), RECORDED[name].settings), RECORDED[name]);
  });

  test("divergence gives no score", async () => {
    const settings = `data = read_csv("diabetes.csv")
target = "progression"
cv = ShuffleSplit(1, train_size=20, test_size=10)
model = nn.Sequential(nn.LazyLinear(8), nn.ReLU(), nn.Dropout(0.1), nn.LazyLinear(1))
optimizer = SGD(lr=1000)
epochs = 8`;
    const { folds } = await runOn(device, await open(), settings);
    expect(folds).toMatchObject([{ diverged: true, scores: { r2: null } }]);
  });
});

test("both devices agree with one output, huge activations and early stopping", async () => {
  const settings = `data = blobs(per_class=50, centres=[(0, 0), (200, 200)], std=150)
cv = ShuffleSplit(1, train_size=60, test_size=40)
model = Sequential([Dense(6, activation="tanh"), Dropout(0.3), Dense(5, activation="sigmoid"), Dense(1, activation="sigmoid")])
optimizer = AdamW(lr=0.05)
epochs = 4
batch_size = 27
early_stopping = 1
scoring = "log_loss"`;
  const page = await open();
  expectAgreement(await runOn("gpu", page, settings), await runOn("cpu", page, settings));
});
