// A visit to a course system, by the run-time of SCORM 1.2. Never knows what a lesson holds.

/** Every value is a string, and "true" is success. */
interface Api {
  LMSInitialize(empty: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

interface Globals {
  /** The course system's. */
  API?: Api;
  /** On the frame around a package's lessons, which share its visit. */
  foldlabVisit?: CourseSystem;
}

/** From the nearest window that has it, at `start` or above. */
function find<Name extends keyof Globals>(name: Name, start: Window | null): Globals[Name] {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      const found = (frame as Globals)[name];
      if (found) return found;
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

  /** The visit under way, or a new one that ends with this page. Null without a course system that allows one. */
  static visit(): CourseSystem | null {
    const begun = find("foldlabVisit", window);
    if (begun) return begun;
    const api = find("API", window) ?? find("API", top?.opener);
    if (!api || !succeeded(api.LMSInitialize(""))) return null;
    const system = new CourseSystem(api);
    (window as Globals).foldlabVisit = system;
    addEventListener("pagehide", () => system.#finish(), { once: true });
    // A page that the browser brings back from its cache has already finished, and must connect anew.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    return system;
  }

  get(element: string): string {
    return String(this.#api.LMSGetValue(element) ?? "");
  }

  /** Whether it was all kept. Commits at once, since a browser may cut off requests from a page that is closing. */
  save(values: Record<string, string>): boolean {
    const answers = Object.entries(values).map(([element, value]) => this.#api.LMSSetValue(element, value));
    return [...answers, this.#api.LMSCommit("")].every(succeeded);
  }

  #finish(): void {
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
