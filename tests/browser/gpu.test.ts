// WebGPU on Chromium's software adapter: slow, but the real shaders.

import { describe, expect, test, vi } from "vitest";
import { answerOf, EXAMPLES, expectAgreement, settingsOf } from "../recorded";
import { SOFTWARE_GPU, useSite } from "./harness";
import { run, start } from "./lab";

const open = useSite(SOFTWARE_GPU);
const on = (device, settings) => `${settings}\ndevice = "${device}"`;

async function expectCpuScores(settings) {
  const page = await open();
  const gpu = await run(page, on("gpu", settings));
  const cpu = await run(page, on("cpu", settings));
  expect([gpu.device.kind, cpu.device.kind]).toEqual(["webgpu", "cpu"]);
  expectAgreement(gpu, cpu);
  return { gpu, cpu };
}

/** The software adapter would take minutes over the others. */
const WHOLE = ["blobs", "iris-sorted"];

test.each(WHOLE)("%s gives PyTorch's scores", async (name) => {
  const report = await run(await open(), on("gpu", settingsOf(name)));
  expect(report.device.kind).toBe("webgpu");
  expectAgreement(report, answerOf(name));
});

describe("the kernels give the CPU's scores", () => {
  test.each(EXAMPLES.filter((name) => !WHOLE.includes(name)))("for %s, shortened", async (name) => {
    const settings = settingsOf(name).replace(/epochs = \d+/, "epochs = 2");
    await expectCpuScores(settings.replace("std=1.2", "std=1.2, per_class=4"));
  });

  test("for MNIST's bytes, shortened", async () => {
    const settings = settingsOf("mnist")
      .replace("mnist()", "mnist(rows=150)")
      .replace("epochs = 5", "epochs = 1");
    await expectCpuScores(`${settings}\nscoring = "log_loss"`);
  });

  test("with every activation, odd widths and folds of uneven batches", async () => {
    const { gpu, cpu } = await expectCpuScores(`
data = blobs(per_class=9, centres=[(0, 0), (1, 1), (2, 0), (0, 2), (2, 2)])
cv = TimeSeriesSplit(n_splits=3)
model = nn.Sequential(
    nn.Linear(2, 7), nn.LeakyReLU(0.2), nn.Linear(7, 13), nn.Sigmoid(), nn.Tanh(),
    nn.Linear(13, 1), nn.GELU(), nn.Linear(1, 6), nn.Linear(6, 5), nn.Tanh())
optimizer = SGD(lr=0.3, momentum=0.8, nesterov=True, weight_decay=0.01)
epochs = 6
batch_size = 5
scoring = "log_loss"`);
    const numbers = ({ folds, pictures }) => [
      ...folds.flatMap(({ curve }) => curve.flatMap(({ train, validation }) => [train, validation])),
      ...pictures.plane.rounds.flatMap(({ probabilities }) => probabilities),
    ];
    expect(numbers(gpu)).toEqual(numbers(cpu).map((number) => expect.closeTo(number, 3)));
  });

  test("with folds that see different categories", async () => {
    await expectCpuScores(`
data = read_csv("titanic.csv")
features = [category("SibSp"), category("Parch"), "Embarked"]
target = "Survived"
cv = ShuffleSplit(n_splits=3, train_size=30, test_size=20)
model = Sequential([Dense(5, activation="tanh"), Dense(2, activation="softmax")])
optimizer = Adam(lr=0.05, weight_decay=0.01)
epochs = 4
batch_size = 8
scoring = "log_loss"`);
  });

  test("with layers too wide for a workgroup's memory", async () => {
    await expectCpuScores(`
data = blobs(per_class=4)
cv = KFold(n_splits=2)
model = nn.Sequential(nn.Linear(2, 2501), nn.Tanh(), nn.Linear(2501, 9), nn.ReLU(), nn.Linear(9, 3))
optimizer = SGD(lr=0.01)
epochs = 3
scoring = "log_loss"`);
  });
});

test("divergence gives no score", async () => {
  const settings = `data = read_csv("diabetes.csv")\ntarget = "progression"\ncv = ShuffleSplit(1, train_size=20)
model = nn.Sequential(nn.LazyLinear(8), nn.ReLU(), nn.LazyLinear(8), nn.LazyLinear(1))\noptimizer = SGD(lr=50)`;
  const report = await run(await open(), on("gpu", settings));
  expect(report).toMatchObject({
    device: { kind: "webgpu" },
    folds: [{ diverged: true, scores: { r2: null } }],
  });
});

describe("a long job that may pick its device", () => {
  const LONG = settingsOf("mnist")
    .replace("mnist()", "mnist(rows=2000)")
    .replace("epochs = 5", "epochs = 500");

  /** The devices that the run trains on, until it comes to the CPU. */
  const devicesOf = (page) =>
    page.evaluate(async (settings) => {
      const { run } = await new Function('return import("./engine.js")')();
      const [stop, devices] = [new AbortController(), new Map()];
      const onProgress = ({ device }) => {
        if (device) devices.set(device.kind, device.reason);
        if (device?.kind === "cpu") stop.abort();
      };
      await run(settings, { signal: stop.signal, onProgress }).catch(() => {});
      return Object.fromEntries(devices);
    }, LONG);

  test("never picks a software adapter", async () => {
    expect(await devicesOf(await open())).toEqual({ cpu: expect.stringContaining("emulated") });
  });

  test("picks a real GPU, and leaves it if it proves slow", async () => {
    const page = await open();
    await page.evaluate(() => {
      navigator.gpu.requestAdapter = async () => ({ info: { description: "A weak GPU" } });
    });
    expect(await devicesOf(page)).toEqual({
      webgpu: expect.stringContaining("large enough"),
      cpu: expect.stringContaining("slower"),
    });
  });
});

/** 100 rows train in the last fold of each. */
const COUNTED = {
  "GELU, one sigmoid and Adam": `data = blobs(per_class=100, centres=[[0] * 3, [1] * 3])
cv = KFold(n_splits=2)
model = nn.Sequential(nn.Linear(3, 5), nn.GELU(), nn.Linear(5, 1))`,
  "the other activations, softmax, SGD and uneven folds": `data = blobs(per_class=50)
cv = TimeSeriesSplit(n_splits=2)
model = nn.Sequential(nn.Linear(2, 7), nn.ReLU(), nn.Tanh(), nn.Linear(7, 3), nn.LeakyReLU(), nn.Sigmoid(), nn.Linear(3, 3))
optimizer = SGD(lr=0.1, momentum=0.9)`,
  "squared error and AdamW": `data = read_csv("diabetes.csv")
target = "progression"
cv = ShuffleSplit(2, train_size=100, test_size=10)
model = nn.Sequential(nn.LazyLinear(1))
optimizer = AdamW()`,
};

test.each(Object.keys(COUNTED))("a step with %s is two dispatches, and no buffer or reading", async (job) => {
  const page = await open();
  const settings = (batch) => `${COUNTED[job]}\nepochs = 2\nbatch_size = ${batch}`;
  await run(page, on("gpu", settings(1)));
  const count = () => {
    self.counts = { dispatches: 0, submits: 0, buffers: 0, bytesRead: 0 };
    const spy = ({ prototype }, method, key, amount = () => 1) => {
      const original = prototype[method];
      prototype[method] = function (...parameters) {
        self.counts[key] += amount(...parameters);
        return original.apply(this, parameters);
      };
    };
    spy(GPUComputePassEncoder, "dispatchWorkgroups", "dispatches");
    spy(GPUQueue, "submit", "submits");
    spy(GPUDevice, "createBuffer", "buffers");
    spy(GPUBuffer, "mapAsync", "bytesRead", (_mode, _offset, size) => size);
  };
  const workers = page.workers();
  for (const worker of workers) await worker.evaluate(count);
  const totals = async () =>
    (await Promise.all(workers.map((worker) => worker.evaluate(() => self.counts)))).find(
      (counts) => counts.dispatches > 0,
    );
  // The same rows in 200 steps and then in 2: the difference is what 198 steps cost.
  await run(page, on("gpu", settings(1)));
  const many = await totals();
  await run(page, on("gpu", settings(100)));
  const both = await totals();
  const perStep = (key) => (many[key] - (both[key] - many[key])) / 198;
  expect(perStep("dispatches")).toBe(2);
  // A submit holds 16 steps, unless the adapter is so slow that progress falls due first.
  expect(perStep("submits")).toBeLessThan(1.1);
  expect(perStep("bytesRead")).toBe(0);
  expect(perStep("buffers")).toBeLessThan(0.05);
});

describe("a device that is lost in mid-run", () => {
  /** The worker that has sent work to the GPU since this was first asked, if there is one. */
  const busyWorker = async (page) => {
    const hasSubmitted = () => {
      if (self.submits === undefined) {
        const { submit } = GPUQueue.prototype;
        self.submits = 0;
        GPUQueue.prototype.submit = function (buffers) {
          self.submits++;
          return submit.call(this, buffers);
        };
      }
      return self.submits > 3;
    };
    for (const worker of page.workers()) if (await worker.evaluate(hasSubmitted)) return worker;
  };
  const losses = {
    "is destroyed": (_page, worker) =>
      worker.evaluate(() => {
        const { createCommandEncoder } = GPUDevice.prototype;
        GPUDevice.prototype.createCommandEncoder = function (...parameters) {
          this.destroy();
          return createCommandEncoder.apply(this, parameters);
        };
      }),
    "goes down with the GPU process": async (page) => {
      const session = await page.context().browser().newBrowserCDPSession();
      await session.send("Browser.crashGpuProcess");
    },
  };

  test.each(Object.keys(losses))("%s, and the run finishes on the CPU", async (loss) => {
    const page = await open();
    const outcome = await start(page, on("gpu", settingsOf("titanic")));
    await losses[loss](page, await vi.waitUntil(() => busyWorker(page), { timeout: 120_000 }));
    const report = await outcome();
    expect(report.device).toMatchObject({ kind: "cpu", reason: expect.stringContaining("lost") });
    expectAgreement(report, answerOf("titanic"));
    expectAgreement(await run(page, on("gpu", settingsOf("iris-sorted"))), answerOf("iris-sorted"));
  });
});
