// Settings for the jobs that no example covers.

import { readFileSync } from "node:fs";

export function example(name: string): string {
  return readFileSync(`www/examples/${name}.py`, "utf8");
}

export interface Shape {
  /** The hidden layers' and the last one's. */
  widths: number[];
  activation?: "ReLU" | "Tanh" | "GELU";
  k?: number;
  optimizer?: string;
  epochs: number;
  batch: number | "None";
}

export function network(data: string, shape: Shape): string {
  const { widths, activation = "ReLU", k = 5, optimizer = "Adam(lr=0.001)", epochs, batch } = shape;
  const layers = widths.map((width) => `nn.LazyLinear(${width})`).join(`, nn.${activation}(), `);
  return `${data}
cv = KFold(n_splits=${k}, shuffle=True, random_state=0)
model = nn.Sequential(${layers})
optimizer = ${optimizer}
epochs = ${epochs}
batch_size = ${batch}`;
}

/** Four overlapping classes, with no zeros among the inputs for a kernel to skip. */
export function points(rows: number, inputs: number): string {
  const centre = (label: number): number[] =>
    Array.from({ length: inputs }, (_, input) => Number(Math.sin((label + 1) * (input + 1)).toFixed(2)));
  const centres = JSON.stringify([0, 1, 2, 3].map(centre));
  return `data = blobs(per_class=${Math.ceil(rows / 4)}, centres=${centres}, std=${Math.sqrt(inputs) / 2})`;
}
