// jax-js in its fastest form: the gradient and Adam in one `jit`. An array is used up unless `.ref` is passed.

import { defaultDevice, grad, init, jit, nn, numpy as np, tree } from "@jax-js/jax";
import type { Batch, Device, Trainer, Values } from "./work";

type Pair = [np.Array, np.Array];

type State = {
  weights: np.Array[];
  /** Adam's running means of each gradient and of its square. */
  moments: Pair[];
  steps: np.Array;
};

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.999, 1e-8];
/** Work is lazy until it is asked for. Asking every few steps, without waiting, keeps a GPU fed. */
const STEPS_TO_A_FLUSH = 5;
const FLUSHES_AHEAD = 6;

export async function open(device: Device): Promise<void> {
  if (!(await init(device)).includes(device)) throw new Error(`jax-js could not open ${device}.`);
  defaultDevice(device);
}

const array = ({ data, shape }: Values): np.Array => np.array(data, { shape });

/** Summed over the folds, so that each gets the gradient of its own mean. */
function crossEntropy(weights: np.Array[], [x, y]: Pair): np.Array {
  const rows = y.shape.at(-2) as number;
  let values = x;
  for (let at = 0; at < weights.length; at += 2)
    values = np
      .matmul(at ? nn.relu(values) : values, weights[at] as np.Array)
      .add(weights[at + 1] as np.Array);
  return nn
    .logSoftmax(values, -1)
    .mul(y)
    .sum()
    .mul(-1 / rows);
}

function adamStep({ weights, moments, steps }: State, batch: Pair, rate: number): State {
  const next: State = { weights: [], moments: [], steps: steps.add(1) };
  const unbiased = (moment: np.Array, beta: number): np.Array =>
    moment.ref.div(np.subtract(1, np.exp(next.steps.ref.mul(Math.log(beta)))));
  const gradients = grad(crossEntropy)(tree.ref(weights), batch);
  for (const [at, gradient] of gradients.entries()) {
    const [oldMean, oldSquare] = moments[at] as Pair;
    const mean = oldMean.mul(BETA_1).add(gradient.ref.mul(1 - BETA_1));
    const square = oldSquare.mul(BETA_2).add(np.square(gradient).mul(1 - BETA_2));
    const change = unbiased(mean, BETA_1).div(np.sqrt(unbiased(square, BETA_2)).add(EPSILON));
    next.weights.push((weights[at] as np.Array).sub(change.mul(rate)));
    next.moments.push([mean, square]);
  }
  return next;
}

export function trainer(first: Values[], batches: Batch[], rate: number): Trainer {
  const compiled = jit((state: State, batch: Pair) => adamStep(state, batch, rate));
  const uploaded = batches.map((batch) => batch.map(array) as Pair);
  const flushes: Promise<void>[] = [];
  let state: State = {
    weights: first.map(array),
    moments: first.map(({ shape }) => [np.zeros(shape), np.zeros(shape)]),
    steps: np.zeros([]),
  };
  return {
    async step(batch) {
      state = compiled(state, tree.ref(uploaded[batch] as Pair));
      if (batch % STEPS_TO_A_FLUSH > 0) return;
      flushes.push((state.weights[0] as np.Array).ref.blockUntilReady().then((ready) => ready.dispose()));
      if (flushes.length > FLUSHES_AHEAD) await flushes.shift();
    },
    finish: () =>
      Promise.all([
        ...state.weights.map((weights) => weights.ref.blockUntilReady().then((ready) => ready.dispose())),
        state.weights.at(-1)?.ref.data(),
      ]),
    loss: async (batch) =>
      (await crossEntropy(tree.ref(state.weights), batch.map(array) as Pair).data())[0] as number,
  };
}
