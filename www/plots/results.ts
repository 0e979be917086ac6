// The charts of a result, gathered so that they and their libraries load only when a run needs them.

export { boundaries } from "./boundaries";
export { confusionMatrix } from "./confusion";
export { pairedDifferences } from "./differences";
export { digits } from "./digits";
export { lossCurves } from "./loss";
export { warmUp } from "./plot";
export { predictedAgainstActual } from "./predicted";
export { rocCurves } from "./roc";
export { scoreDots } from "./scores";
