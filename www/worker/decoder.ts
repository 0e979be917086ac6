// Unpacking a workbook takes seconds, which the page cannot spare.

import { expose } from "comlink";
import * as decoder from "../files/decode";
import { reportLiveness } from "./liveness";

reportLiveness();
expose(decoder);
