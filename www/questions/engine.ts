// The course build, for a page. It is fetched when it is first asked something.

import { course } from "../engine";
import type { Course } from "../engine/course";

export type { Asked, Gradebook, Mark, Outline, Problem, Rendered } from "../generated/course/foldlab";

/** Aborting `signal` gives up the questions that are still waiting, and ends their runs. */
export function engine(signal?: AbortSignal): Course {
  return { ask: async (method, ...parameters) => (await course({}, signal)).ask(method, ...parameters) };
}
