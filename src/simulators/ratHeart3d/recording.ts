import type { RunResult } from "../../common/simulator";
import type { Frame, ViewMesh } from "../../elements/view";
import type { Phenotype } from "../ratHeart/description";

/** Inputs that meet all seven targets, for a first look. */
export const STARTING_INPUTS: Record<Phenotype, number[]> = {
  sham: [0.846, 6, 6.5, 1.76, 1.36, 0.0176, 0.0846, 128],
  banded: [0.354, 6.71, 9, 1.25, 0.93, 0.0116, 0.0558, 117],
};

/** In kPa and µL, at each time of the beat. */
export interface Loop {
  pressure: number[];
  volume: number[];
}

/** A run with the course of its last beat. A failed run has the beat as far as it got, which may be no frame at all. */
export interface RecordedBeat extends RunResult {
  mesh: ViewMesh;
  /** In ms from the start of the beat. The steps are uneven. */
  time: number[];
  /** One for each time. */
  frames: Frame[];
  left: Loop;
  right: Loop;
}
