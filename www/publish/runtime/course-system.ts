// A visit to a course system, by the run-time of SCORM 1.2. Never knows what a lesson holds.

/** Every value is a string, and "true" is success. */
interface Api {
  LMSInitialize(empty: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

/** The course system puts its API on a window above the lesson's, or above the one that opened it. */
function findApi(start: Window | null): Api | undefined {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      const { API } = frame as { API?: Api };
      if (API) return API;
    } catch {
      // A window of another origin cannot be read, but one above it may be.
    }
  }
  return undefined;
}

/** Some course systems answer with a boolean. */
const succeeded = (answer: string): boolean => String(answer) === "true";

export class CourseSystem {
  readonly #api: Api;
  readonly #began = performance.now();

  private constructor(api: Api) {
    this.#api = api;
  }

  /** Null where there is no course system, or it turns the lesson away. */
  static connect(): CourseSystem | null {
    const api = findApi(window) ?? findApi(top?.opener);
    return api && succeeded(api.LMSInitialize("")) ? new CourseSystem(api) : null;
  }

  get(element: string): string {
    return String(this.#api.LMSGetValue(element) ?? "");
  }

  /** Whether it was all kept. Commits at once, since a browser may cut off requests from a page that is closing. */
  save(values: Record<string, string>): boolean {
    const answers = Object.entries(values).map(([element, value]) => this.#api.LMSSetValue(element, value));
    return [...answers, this.#api.LMSCommit("")].every(succeeded);
  }

  finish(): void {
    this.#api.LMSSetValue("cmi.core.session_time", timespan(performance.now() - this.#began));
    this.#api.LMSFinish("");
  }
}

/** HHHH:MM:SS. */
function timespan(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
