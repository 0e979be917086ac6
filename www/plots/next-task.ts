/** Lets the page answer its reader between two pieces of drawing. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
