import { Address } from "./address";

export { copyBlock, invertBlock, multiplyTransposed } from "./cholesky";
export { addPulls, lookUp, squaredDistances, tableSlot } from "./covariance";
export { fitFibreLogs } from "./fibreFit";
export { fibreStrains, fibreStresses } from "./fibreLaw";
export { addToFront, clearFront, eliminateFront, substituteBack, substituteForward } from "./front";
export { climb, descend, lineariseDescent } from "./descent";
export { beginSearch, judgeTrial, proposeTrial } from "./leastSquares";
export {
  addCurvature,
  countFailed,
  exponentiateRows,
  modeLikelihoods,
  projectOnModes,
  projectOnPart,
} from "./likelihood";
export { followPaths } from "./paths";
export { addMember, clearMoments, updateDistribution } from "./moments";
export { preparePoints, runPoints } from "./points";
export { addMoments, addProposalDensity, drawFromProposal } from "./proposal";
export {
  combineRows,
  divideRows,
  fillRow,
  innerProduct,
  innerProducts,
  limitRow,
  maximumOfRow,
  multiplyRows,
  scaleRow,
  squareRows,
  sumRow,
} from "./rows";
export { evaluateResponse, lineariseResiduals, squareResiduals } from "./response";
export { countLargerInRuns, medianShareOfRuns } from "./runs";
export { placePoints, toPositions, toQuantiles } from "./scales";
export { sortRow } from "./sort";
export { rotateApart } from "./singular";
export { addToBins, addWeights, gatherRows, keepHeavy, resampleRows } from "./weighted";
export { descendSeparable, solveSeparable } from "./separable";
export { evaluateSplineRows, fitSplineRows } from "./spline";
export { transformed, transformRow, transformSlope, untransformed } from "./transforms";
export { openWells, stepWells } from "./wells";
export { runTape } from "./tape";
export { solveTargets } from "./targets";
export { multiply } from "./product";

/** The first byte that the kernels' own constants leave free. */
export function heapStart(): Address {
  return __heap_base;
}
