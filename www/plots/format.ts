// How numbers and names are written, in charts and around them.

const whole = new Intl.NumberFormat("en-US");

export function count(value: number): string {
  return whole.format(value);
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function score(value: number | null | undefined): string {
  return value === null || value === undefined ? "–" : value.toFixed(3).replace("-", "−");
}

export function signed(value: number | null): string {
  return value !== null && value > 0 ? `+${score(value)}` : score(value);
}

export function range(interval: { low: number; high: number } | null): string {
  return interval ? `${score(interval.low)} to ${score(interval.high)}` : "–";
}

/** A bare number in a legend would not say what it is. */
export function className(name: string): string {
  return /^\d+$/.test(name) ? `class ${name}` : name;
}

export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
