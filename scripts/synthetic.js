// The made-up tables that the course uses, each a function from a seed to the text of a CSV file.
// Nothing here knows how a table will be scored: the tests draw others like them from other seeds.

import { createHash } from "node:crypto";

/** A stream of random numbers. Hashing a counter keeps the streams of neighbouring seeds unrelated. */
class Random {
  #drawn = 0;
  #key;

  /**
   * @param {string} table
   * @param {number} seed
   */
  constructor(table, seed) {
    this.#key = `${table} ${seed}`;
  }

  /** @returns {number} From 0 up to, but not including, 1. */
  uniform() {
    return (
      createHash("sha256")
        .update(`${this.#key} ${this.#drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  /**
   * @param {number} mean
   * @param {number} deviation
   * @returns {number}
   */
  normal(mean, deviation) {
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    return mean + deviation * radius * Math.cos(2 * Math.PI * this.uniform());
  }

  /**
   * @param {Record<string, number>} counts How many there are of each label.
   * @returns {string[]} Those labels in a random order.
   */
  shuffledLabels(counts) {
    return Object.entries(counts)
      .flatMap(([label, count]) => Array.from({ length: count }, () => ({ label, place: this.uniform() })))
      .sort((one, other) => one.place - other.place)
      .map(({ label }) => label);
  }
}

/**
 * @param {Record<string, string | number>[]} rows
 * @returns {string}
 */
function csv(rows) {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  return lines.map((cells) => `${cells.join(",")}\n`).join("");
}

/**
 * 300 machine parts, 12 of them faulty. Faults shift the readings, but seldom beyond those of sound parts.
 * @param {number} seed
 * @returns {string}
 */
function faults(seed) {
  const random = new Random("faults", seed);
  return csv(
    random.shuffledLabels({ no: 288, yes: 12 }).map((faulty) => {
      const shift = faulty === "yes" ? 0.8 : 0;
      return {
        vibration: (4 + 0.5 * random.normal(shift, 1)).toFixed(3),
        temperature: (60 + 5 * random.normal(shift, 1)).toFixed(2),
        faulty,
      };
    }),
  );
}

/** The mean of each measurement, and its deviation between people. */
const MEASUREMENTS = {
  weight: { mean: 76, deviation: 11 },
  pulse: { mean: 72, deviation: 9 },
  pressure: { mean: 126, deviation: 14 },
  glucose: { mean: 96, deviation: 11 },
  cholesterol: { mean: 195, deviation: 30 },
  haemoglobin: { mean: 142, deviation: 12 },
};

/**
 * 60 patients with 5 visits each. Measurements differ five times as much between people as between visits,
 * and the diagnosis is assigned independently of them.
 * @param {number} seed
 * @returns {string}
 */
function patients(seed) {
  const random = new Random("patients", seed);
  return csv(
    random.shuffledLabels({ healthy: 30, ill: 30 }).flatMap((diagnosis, index) => {
      const patient = `P${String(index + 1).padStart(2, "0")}`;
      const usual = Object.entries(MEASUREMENTS).map(([name, { mean, deviation }]) => ({
        name,
        level: random.normal(mean, deviation),
        wobble: deviation / 5,
      }));
      return Array.from({ length: 5 }, () => {
        const visit = usual.map(({ name, level, wobble }) => [name, random.normal(level, wobble).toFixed(1)]);
        return { patient, ...Object.fromEntries(visit), diagnosis };
      });
    }),
  );
}

/**
 * 360 days of a price that takes a random step each day, so that its past gives no hint of the next step.
 * @param {number} seed
 * @returns {string}
 */
function prices(seed) {
  const random = new Random("prices", seed);
  let price = 100;
  return csv(
    Array.from({ length: 360 }, (_, index) => {
      price += random.normal(0, 1);
      const date = new Date(Date.UTC(2024, 0, index + 1)).toISOString().slice(0, 10);
      return { date, day: index + 1, price: price.toFixed(2) };
    }),
  );
}

/**
 * 60 rows of 500 dice, and a coin that has nothing to do with them.
 * @param {number} seed
 * @returns {string}
 */
function noise(seed) {
  const random = new Random("noise", seed);
  return csv(
    random.shuffledLabels({ heads: 30, tails: 30 }).map((coin) => {
      const dice = Array.from({ length: 500 }, (_, die) => [
        `d${die + 1}`,
        1 + Math.floor(6 * random.uniform()),
      ]);
      return { coin, ...Object.fromEntries(dice) };
    }),
  );
}

/**
 * @param {number} seed The bundled files come from 0.
 * @returns {Record<string, string>} Each table's text, by its file name.
 */
export function syntheticTables(seed) {
  return {
    "faults.csv": faults(seed),
    "noise.csv": noise(seed),
    "patients.csv": patients(seed),
    "prices.csv": prices(seed),
  };
}
