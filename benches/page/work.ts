// The work that every library is given, and the one way that they are all timed on it.

/** Written by python/work.py. */
export interface Work {
  /** The same work, for foldlab. */
  settings: string;
  widths: number[];
  rate: number;
  /** Each layer's first weights, input by input, and then its biases. */
  weights: number[][];
  pixels: number[][];
  labels: number[];
  /** Row numbers, by fold and step. */
  batches: number[][][];
  /** Row numbers, by fold. */
  validation: number[][];
}

export interface Values {
  data: Float32Array<ArrayBuffer>;
  shape: number[];
}

/** Images, and their labels as one-hot rows. */
export type Batch = [Values, Values];

export interface Trainer {
  /** One step of Adam on the batch of this number. */
  step(batch: number): Promise<void>;
  /** Waits for all the steps so far. */
  finish(): Promise<unknown>;
  /** The sum over the folds of the mean cross-entropy. */
  loss(batch: Batch): Promise<number>;
}

export type Device = "wasm" | "webgpu";

export interface Library {
  open(device: Device): Promise<void>;
  trainer(weights: Values[], batches: Batch[], rate: number): Trainer;
}

export interface Pace {
  /** After one epoch, on the validation rows: the mean over the folds. */
  loss: number;
  firstEpochMilliseconds: number;
  foldStepMilliseconds: number;
}

export async function loadWork(): Promise<Work> {
  return (await fetch("/work.json")).json();
}

/** One fold's values have no leading dimension. */
function stack(folds: number[][], shape: number[]): Values {
  return { data: new Float32Array(folds.flat()), shape: folds.length > 1 ? [folds.length, ...shape] : shape };
}

function gather({ pixels, labels, widths }: Work, folds: number[][]): Batch {
  const [rows = 0, inputs = 0, classes = 0] = [folds[0]?.length, widths[0], widths.at(-1)];
  const image = (row: number): number[] => (pixels[row] ?? []).map((pixel) => pixel / 255);
  const oneHot = (row: number): number[] =>
    Array.from({ length: classes }, (_, label) => Number(label === labels[row]));
  const values = (of: typeof image, width: number): Values =>
    stack(
      folds.map((fold) => fold.flatMap(of)),
      [rows, width],
    );
  return [values(image, inputs), values(oneHot, classes)];
}

/** Trains the first `folds` folds at once. The batches are gathered beforehand, which spares the library that. */
export async function pace(library: Library, work: Work, folds: number, seconds: number): Promise<Pace> {
  const weights = work.weights.map((values, index) => {
    const outputs = work.widths[(index >> 1) + 1] as number;
    const isLoneBias = index % 2 === 1 && folds === 1;
    return stack(Array(folds).fill(values), isLoneBias ? [outputs] : [values.length / outputs, outputs]);
  });
  const orders = work.batches.slice(0, folds);
  const batches = (orders[0] ?? []).map((_, step) =>
    gather(
      work,
      orders.map((order) => order[step] ?? []),
    ),
  );

  let began = performance.now();
  const trainer = library.trainer(weights, batches, work.rate);
  const epoch = async (): Promise<void> => {
    for (const batch of batches.keys()) await trainer.step(batch);
    await trainer.finish();
  };
  await epoch();
  const firstEpochMilliseconds = performance.now() - began;
  const loss = (await trainer.loss(gather(work, work.validation.slice(0, folds)))) / folds;

  let epochs = 0;
  began = performance.now();
  for (; epochs === 0 || performance.now() - began < 1000 * seconds; epochs++) await epoch();
  const foldSteps = epochs * batches.length * folds;
  return { loss, firstEpochMilliseconds, foldStepMilliseconds: (performance.now() - began) / foldSteps };
}
