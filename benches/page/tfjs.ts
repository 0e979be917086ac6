// TensorFlow.js in its fastest form: `minimize` with nothing read back, rather than `fit`.

import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import "@tensorflow/tfjs-backend-cpu";
import "@tensorflow/tfjs-backend-webgpu";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import simd from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";
import type { Batch, Device, Trainer, Values } from "./work";

export async function open(device: Device): Promise<void> {
  // It asks for all three builds, and takes this one on a page that is not isolated.
  const builds = ["", "-simd", "-threaded-simd"].map((kind) => [`tfjs-backend-wasm${kind}.wasm`, simd]);
  setWasmPaths(Object.fromEntries(builds));
  if (!(await tf.setBackend(device))) throw new Error(`TensorFlow.js could not open ${device}.`);
}

const tensor = ({ data, shape }: Values): tf.Tensor => tf.tensor(data, shape);

function layer(a: tf.Tensor, b: tf.Tensor, bias: tf.Tensor, isLast: boolean): tf.Tensor {
  if (a.rank === 2) return tf.fused.matMul({ a, b, bias, activation: isLast ? "linear" : "relu" });
  const sums = tf.add(tf.matMul(a, b), bias);
  return isLast ? sums : tf.relu(sums);
}

/** Summed over the folds, so that each gets the gradient of its own mean. */
function crossEntropy(weights: tf.Tensor[], [x, y]: tf.Tensor[]): tf.Scalar {
  let values = x as tf.Tensor;
  for (let at = 0; at < weights.length; at += 2)
    values = layer(values, weights[at] as tf.Tensor, weights[at + 1] as tf.Tensor, at + 2 === weights.length);
  const total = tf.sum(tf.mul(tf.logSoftmax(values), y as tf.Tensor));
  return tf.mul(total, -1 / (values.shape.at(-2) as number));
}

export function trainer(first: Values[], batches: Batch[], rate: number): Trainer {
  const weights = first.map((values) => tf.variable(tensor(values)));
  const uploaded = batches.map((batch) => batch.map(tensor));
  const adam = tf.train.adam(rate, 0.9, 0.999, 1e-8);
  return {
    step: async (batch) =>
      void adam.minimize(() => crossEntropy(weights, uploaded[batch] ?? []), false, weights),
    finish: async () => weights.at(-1)?.data(),
    loss: async (batch) => (await crossEntropy(weights, batch.map(tensor)).data())[0] as number,
  };
}
