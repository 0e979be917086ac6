import type { Format } from "./formats";
import { html } from "./html";
import { gift, qti } from "./questions";
import { scorm } from "./scorm";
import type { Target } from "./types";

export const TARGETS: Record<Format, Target> = { html, scorm, gift, qti };
