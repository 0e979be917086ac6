// A class on a teacher's laptop: `foldlab serve` over plain http, where a browser withholds many of its features.

import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../server";
import { useSite } from "./harness";
import { handIn, start } from "./quiz-parts";

// Under a name of its own, loopback is trusted no more than an address on the Wi-Fi.
const open = useSite(["--host-resolver-rules=MAP laptop 127.0.0.1", "--no-proxy-server"]);

test("a quiz is handed out, taken and marked", async () => {
  const server = await startServer(process.execPath, [
    "lib/cli.js",
    "serve",
    "--host",
    "127.0.0.1",
    "--port",
    "0",
  ]);
  onTestFinished(server.stop);
  const teacher = await open(`${server.url.replace("127.0.0.1", "laptop")}teach.html`);
  expect(await teacher.evaluate(() => isSecureContext)).toBe(false);
  await teacher.getByText("Only phones on the same network").waitFor();

  const phone = await open(await teacher.getByLabel("Link to the quiz").inputValue());
  await start(phone, "Ada");
  await phone.getByRole("radio").first().check();
  await teacher.getByLabel("Hand-in codes").fill(await handIn(phone));
  await teacher.getByRole("row", { name: "Ada" }).waitFor();
});
