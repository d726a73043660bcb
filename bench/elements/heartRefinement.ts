// How far each feature of the heart in 3D moves, in %, when its time steps or its elements are halved.
// npm run bench -- elements/heartRefinement [sham|banded]
import { createRandom } from "../../src/numerics/random";
import {
  FITTED_INPUTS,
  HEART_FEATURES,
  HEART_INPUTS,
  PHENOTYPES,
  type Phenotype,
} from "../../src/simulators/ratHeart/description";
import { simulateHeart3d } from "../../src/simulators/ratHeart3d/heart";

const DRAWN = 3;

/** The fitted heart, which relaxes slowly, and the first uniform draws from the box that complete a beat. */
function casesOf(phenotype: Phenotype): number[][] {
  const random = createRandom(0, "refinement", phenotype);
  const drawn: number[][] = [];
  while (drawn.length < DRAWN) {
    const inputs = HEART_INPUTS.map(({ low, high }) => low + (high - low) * random.uniform());
    if (!simulateHeart3d(inputs, phenotype).failure) drawn.push(inputs);
  }
  return [FITTED_INPUTS[phenotype], ...drawn];
}

const row = (label: string, cells: string[]): void =>
  console.log(label.padEnd(14) + cells.map((cell) => cell.padStart(8)).join(""));

row(
  "",
  HEART_FEATURES.map(({ name }) => name),
);
function compare(phenotype: Phenotype, inputs: number[]): void {
  const { outputs } = simulateHeart3d(inputs, phenotype);
  row(
    phenotype,
    outputs.map((value) => value.toPrecision(4)),
  );
  for (const halved of ["time", "mesh"]) {
    const finer = simulateHeart3d(inputs, phenotype, { [halved]: 2 });
    row(
      `  ${halved}`,
      finer.failure
        ? [finer.failure]
        : finer.outputs.map((value, i) => (100 * (value / outputs[i] - 1)).toFixed(2)),
    );
  }
}

for (const phenotype of PHENOTYPES.filter((name) => name === (process.argv[2] ?? name)))
  for (const inputs of casesOf(phenotype)) compare(phenotype, inputs);
