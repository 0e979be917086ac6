// JSON in the browser's storage, which may be blocked, full, or hold anything at all.

export type Area = "localStorage" | "sessionStorage";

/** The caller checks every field. Anything that is not an object reads as an empty one. */
export function recall(key: string, area: Area = "localStorage"): Record<string, unknown> {
  try {
    // In a sandboxed frame, even naming the storage throws.
    return Object(JSON.parse(window[area].getItem(key) ?? "{}"));
  } catch {
    return {};
  }
}

/** Null forgets. Gives whether it worked. */
export function remember(key: string, value: object | null, area: Area = "localStorage"): boolean {
  try {
    if (value) window[area].setItem(key, JSON.stringify(value));
    else window[area].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
