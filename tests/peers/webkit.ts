// Starts WebKitGTK, which has Safari's engine, under its own WebDriver and on a virtual screen.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

/** `folder` takes the browser's profile. `stop()` ends the browser, its driver and the screen. */
export async function startWebKit(folder) {
  const port = await findFreePort("127.0.0.1");
  const url = `http://127.0.0.1:${port}`;
  const server = spawn(
    "xvfb-run",
    ["--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder },
    },
  );
  await once(server, "spawn");
  const stop = () => process.kill(-server.pid);
  try {
    await waitForServer(url, 60_000);
    // Without a path, the driver starts the MiniBrowser that was installed with it.
    const browser = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    return { browser, stop: () => browser.quit().finally(stop) };
  } catch (error) {
    stop();
    throw error;
  }
}
