// Drives the page's first <fold-lab> through its public interface.

export function run(page, settings) {
  return page.evaluate((text) => {
    const lab = document.querySelector("fold-lab");
    lab.settings = text;
    return lab.run();
  }, settings);
}

/** Starts a run, and gives a function that waits for its report or its error. */
export async function start(page, settings) {
  await page.evaluate((text) => {
    const lab = document.querySelector("fold-lab");
    lab.settings = text;
    window.outcome = lab
      .run()
      .catch(({ name, message, diagnostics }) => ({ error: name, message, diagnostics }));
  }, settings);
  return () => page.evaluate(() => window.outcome);
}
