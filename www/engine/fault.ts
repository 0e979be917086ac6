import { SettingsError } from "./types";

/** A failure that is nobody's mistake, such as a lost connection. The same request may succeed next time. */
export class Fault extends Error {}

/** A build that `./build.sh serve` has not compiled yet. */
export class StillBuilding extends Fault {
  constructor(name: string) {
    super(
      `foldlab is still building ${name}. Your work is safe: try again when the terminal says that it is ready.`,
    );
  }
}

/** Valid settings that need a file which this standalone export does not hold. Trying again would not help. */
export class LeftOut extends SettingsError {
  constructor({ message, hint }: { message: string; hint: string }) {
    super([{ code: null, message, hint, span: null, fix: null, fixes: [] }]);
  }
}

export function downloadFailed(name: string, cause: unknown): Fault {
  return new Fault(`Downloading ${name} failed. Check the connection, and try again.`, { cause });
}

export function crashed(cause: unknown): Fault {
  if (cause instanceof Fault) return cause;
  const advice = "Your work is safe: try again, or try a smaller job.";
  return new Fault(`The engine stopped unexpectedly, and it may have run out of memory. ${advice}`, {
    cause,
  });
}

export function unsupported(name: string, cause: unknown): Fault {
  const advice = "If trying again does not help, it is too old, or this page forbids workers or WebAssembly.";
  return new Fault(`This browser could not start ${name}. ${advice}`, { cause });
}
