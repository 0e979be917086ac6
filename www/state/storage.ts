// JSON in the browser's storage, which may be blocked, full, or hold anything at all.

export const AREAS = ["localStorage", "sessionStorage"] as const;
export type Area = (typeof AREAS)[number];

/** The caller checks every field. Anything that is not an object reads as an empty one. */
export function readStored(key: string, area: Area = "localStorage"): Record<string, unknown> {
  try {
    // In a sandboxed frame, even naming the storage throws.
    return Object(JSON.parse(window[area].getItem(key) ?? "{}"));
  } catch {
    return {};
  }
}

/** Null forgets. Gives whether it worked. */
export function writeStored(key: string, value: object | null, area: Area = "localStorage"): boolean {
  try {
    if (value) window[area].setItem(key, JSON.stringify(value));
    else window[area].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(prefix: string, area: Area = "localStorage"): string[] {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

let hasAsked = false;

/** Without this, a browser may erase the storage of a site that is not visited for a while. */
export function askToPersist(): void {
  if (hasAsked) return;
  hasAsked = true;
  // Plain http has no such call, and a sandboxed frame is refused.
  navigator.storage?.persist().catch(() => {});
}
