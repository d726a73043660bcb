import { behaviourOf } from "../materials/behaviour";
import { checkEnergies } from "./modes/energies";
import { refine, sampleFromPrior, scout } from "./modes/evidence/sampling";
import { exampleCohort } from "./example";
import { knownCohort } from "./knownCohort";
import { describeGroups, describePopulation } from "./modes/population";
import {
  fitAlong,
  fitGroups,
  fitModel,
  fitSpecimens,
  leaveProtocolsOut,
  polishSpecimens,
} from "./fitting/refits";
import { smoothSpecimens } from "./modes/smoothing/smooth";
import { resampledEvidence, resampledPopulations } from "./modes/verdict/bootstrap";
import { proposeNextTest } from "./modes/verdict/nextTest";
import { freeSigns } from "./fitting/signs";
import { splineRows, splinesAt } from "./fitting/smoothing";
import { bandsOf } from "./population/bands";
import { fitEffects } from "./population/effects";
import { fitFew } from "./population/few";
import { fitScopes, scoreModel } from "./population/fits";
import { partingTest } from "./population/nextTest";

export const tasks = {
  bandsOf,
  behaviourOf,
  checkEnergies,
  describeGroups,
  describePopulation,
  exampleCohort,
  fitAlong,
  fitEffects,
  fitFew,
  fitGroups,
  fitModel,
  fitScopes,
  fitSpecimens,
  freeSigns,
  knownCohort,
  leaveProtocolsOut,
  partingTest,
  polishSpecimens,
  proposeNextTest,
  refine,
  resampledEvidence,
  resampledPopulations,
  sampleFromPrior,
  scoreModel,
  scout,
  smoothSpecimens,
  splineRows,
  splinesAt,
};
