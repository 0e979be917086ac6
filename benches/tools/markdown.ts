// The output. A measurement that fails is listed at the end and fails the run, and the others carry on.

export const failures: string[] = [];

export async function attempt(what: string, measure: () => Promise<void>): Promise<void> {
  console.error(`  ${what}`);
  try {
    await measure();
  } catch (error) {
    failures.push(`${what}: ${error instanceof Error ? error.message : error}`);
    console.error(`FAILED ${failures.at(-1)}`);
  }
}

export function heading(level: number, title: string, text: string): void {
  console.log(`${"#".repeat(level)} ${title}\n\n${text}\n`);
}

/** The first row's keys head the columns. */
export function table(rows: Record<string, string>[]): void {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]);
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((name) => row[name]))];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function ratio(value: number): string {
  return `${figure(value)}x`;
}

export function verdict(target: string, isMet: boolean): string {
  return `${target}, ${isMet ? "met" : "**missed**"}`;
}
