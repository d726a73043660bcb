// Both ventricles with their cells and circulations, and one implicit step of them all.
import { type Activation, Body } from "../../elements/body";
import { atPressure, Equilibrium } from "../../elements/equilibrium";
import { Ramp } from "../../elements/ramp";
import { slidingBase } from "../../elements/shapes";
import { guccione } from "../../materials/catalogue/guccione";
import { Vector } from "../../numerics/matrix";
import { sum } from "../../numerics/vectors";
import { CELL_STATES, Cells, relaxCells } from "../ratHeart/cells";
import type { Phenotype } from "../ratHeart/description";
import { calciumAt } from "../ratHeart/laws";
import { heartMesh, type MeshChoice } from "./anatomy";
import { Circulation, CIRCULATION_STATES } from "./circulation";

/** The left ventricle's pressures over each ventricle's. */
const SCALES = [1, 3];
/** In kPa. */
const [PENALTY, PRESSURE_SCALE] = [200, 20];
/** In kPa. With much less, the left lining folds where the ventricles join in a heart that nearly empties. */
const LINING = 0.1;
/** In kPa and mm. The fibres have no direction at the apex, whose tip would twist freely and snap back without a plug. */
const [PLUG, PLUG_RADIUS] = [10, 1];
/** Of the fibre stretch, for the tension's slope. */
const NUDGE = 1e-7;

/** All that changes in time, as one vector with named parts. */
export interface HeartState {
  all: Vector;
  body: Vector;
  cells: Vector;
  tension: Vector;
  circulations: Vector[];
}

/** It lives as long as the enclosing scratch. */
export class Ventricles {
  readonly body: Body;
  readonly equilibrium: Equilibrium;
  readonly circulations: Circulation[];
  private readonly cells: Cells;
  private readonly phenotype: Phenotype;
  private readonly fillingPressure: number;

  constructor(inputs: number[], phenotype: Phenotype, choice: MeshChoice = {}) {
    const mesh = heartMesh({ phenotype, ...choice });
    this.body = new Body({
      mesh,
      model: guccione,
      values: { c: inputs[3], bf: 8, bt: 2, bfs: 4 },
      penalty: PENALTY,
      holds: slidingBase(mesh),
      lid: 0,
      lining: LINING,
      reinforcement: ([x, y]) => PLUG * Math.exp(-(x * x + y * y) / PLUG_RADIUS ** 2),
    });
    this.equilibrium = new Equilibrium(this.body, PRESSURE_SCALE);
    this.circulations = SCALES.map(
      (scale, side) => new Circulation(inputs, scale, this.body.cavities.volumes[side]),
    );
    this.cells = new Cells(inputs, phenotype);
    this.phenotype = phenotype;
    this.fillingPressure = inputs[0];
  }

  createState(): HeartState {
    const points = this.body.stretch.length;
    const lengths = [
      this.body.unloaded.length,
      CELL_STATES * points,
      points,
      ...SCALES.map(() => CIRCULATION_STATES),
    ];
    const all = new Vector(sum(lengths)).fill(0);
    let first = 0;
    const [body, cells, tension, ...circulations] = lengths.map((length) =>
      all.part((first += length) - length, length),
    );
    return { all, body, cells, tension, circulations };
  }

  /** Writes the relaxed heart at its filling pressures. False if there is no such equilibrium. */
  inflate(state: HeartState): boolean {
    const ramp = new Ramp(this.equilibrium, (level) => ({
      closures: SCALES.map((scale) => atPressure(level / scale)),
    }));
    if (!ramp.raiseTo(this.fillingPressure)) return false;
    relaxCells(this.body.stretch.values, state.cells.values);
    this.collect(state, state, 0);
    return true;
  }

  /** Solves state = base + weight × rate(state) at a time of the beat, from the guess that `state` holds. */
  step(state: HeartState, base: HeartState, weight: number, time: number, tolerance: number): boolean {
    const { cells, equilibrium } = this;
    cells.weight = weight;
    cells.calcium = calciumAt(time, this.phenotype);
    const activation: Activation = (stretch, tension, slope) => {
      if (slope)
        cells.solve(
          base.cells.values,
          stretch.map((one) => one + NUDGE),
          state.cells.values,
          slope,
        );
      cells.solve(base.cells.values, stretch, state.cells.values, tension);
      slope?.forEach((nudged, point) => (slope[point] = (nudged - tension[point]) / NUDGE));
    };
    const closures = this.circulations.map((one, side) =>
      one.closure(base.circulations[side].values, weight),
    );
    equilibrium.state.setScaled(state.body);
    if (!equilibrium.solve({ closures, activation }, tolerance)) return false;
    this.collect(state, base, weight);
    return true;
  }

  private collect(state: HeartState, base: HeartState, weight: number): void {
    const { body, equilibrium } = this;
    state.body.setScaled(equilibrium.state);
    state.tension.setScaled(body.tension);
    this.circulations.forEach((one, side) =>
      state.circulations[side].values.set(
        one.stateAt(
          body.cavities.volumes[side],
          equilibrium.pressures[side],
          base.circulations[side].values,
          weight,
        ),
      ),
    );
  }
}
