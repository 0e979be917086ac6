// The package in a browser.

export { exportScript, run, split } from "./index";
export * from "./types";
