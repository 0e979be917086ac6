// Makes sure that the page learns of a worker's end, however it comes. A browser sends no event for one that is gone.

/** Posted once the worker holds the lock of its own name, which the browser gives up when the worker ends. */
export const LOCKED = "foldlab:locked";

export function reportLiveness(): void {
  // The page gets an event for an error. No answer may follow it, as a GPU's would after failing validation.
  addEventListener("error", () => close());
  // A trap inside a callback rejects a promise that nobody awaits.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    reportError(event.reason);
  });
  const hold = (): Promise<never> => {
    postMessage(LOCKED);
    return new Promise(() => {});
  };
  // Plain http has no locks, and a sandboxed frame is refused them.
  navigator.locks?.request(self.name, hold).catch(() => {});
}
