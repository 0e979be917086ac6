// Makes sure that the page hears of a worker's end, however it comes. A browser sends no event for one that is gone.

/** Posted once the worker holds the lock of its own name, which the browser gives up when the worker ends. */
export const LOCKED = "foldlab:locked";

/** Tells the page, and takes no further step, so that no answer can follow the fault. */
export function giveUp(reason: unknown): void {
  reportError(reason);
  close();
}

export function showVitals(): void {
  // A trap inside a callback rejects a promise that nobody awaits.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    giveUp(event.reason);
  });
  const hold = (): Promise<never> => {
    postMessage(LOCKED);
    return new Promise(() => {});
  };
  // Plain http has no locks, and a sandboxed frame is refused them.
  navigator.locks?.request(self.name, hold).catch(() => {});
}
