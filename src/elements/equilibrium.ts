// Newton's method with a factorisation that is kept for as long as it pays, and Anderson's acceleration in between.
import { Matrix, Vector } from "../numerics/matrix";
import { range, sum } from "../numerics/vectors";
import type { Activation, Body } from "./body";

/** What closes a cavity: volume × its volume + pressure × its pressure = value. Neither weight is negative. */
export interface Closure {
  volume: number;
  pressure: number;
  value: number;
}

export const atPressure = (value: number): Closure => ({ volume: 0, pressure: 1, value });
export const atVolume = (value: number): Closure => ({ volume: 1, pressure: 0, value });

export interface Load {
  closures: Closure[];
  activation?: Activation;
  /** The body's scaffold, if it has one. */
  scaffold?: number;
}

/** Corrections that one factorisation may give in one solution. */
const MEMORY = 20;
const MOST_FACTORISATIONS = 5;
/** What a factorisation costs, in corrections. */
const FACTORISATION_COST = 25;
/** A correction is cut to this root mean square, as a share of the body's size. */
const LONGEST_CORRECTION = 0.1;
/** A factorisation is given up when a correction is this many times the least, or this many in a row are not less. */
const [MOST_GROWTH, PATIENCE] = [10, 3];
/** At the end, no point's strain changes by more than this many times the tolerance. */
const LOCAL_ALLOWANCE = 30;

/** Gauss–Jordan elimination for the few cavities. Each row's own cavity weighs most in it, so none is exchanged. */
function solveSmall(rows: number[][], right: number[]): number[] {
  rows.forEach((pivot, j) =>
    rows.forEach((row, i) => {
      if (i === j) return;
      const share = row[j] / pivot[j];
      pivot.forEach((value, k) => (row[k] -= share * value));
      right[i] -= share * right[j];
    }),
  );
  return right.map((value, j) => value / rows[j][j]);
}

export class Equilibrium {
  readonly body: Body;
  /** A guess before `solve`, and the solution after it. */
  readonly state: Vector;
  corrections = 0;
  factorisations = 0;
  /** Turn a change of state into one whose length is its size. */
  private readonly scales: Vector;
  /** At the factorisation: each cavity's force for a unit pressure, the response to it, and their products. */
  private readonly forces: Matrix;
  private readonly responses: Matrix;
  private compliances: number[][] = [];
  private readonly residual: Vector;
  private readonly correction: Vector;
  private readonly scaled: Vector;
  private readonly best: Vector;
  /** Orthonormal changes of the scaled correction, and the changes of the corrected state that go with them. */
  private readonly changes: Vector[];
  private readonly moves: Vector[];
  /** Since the last factorisation: solutions, and their cost with its own. */
  private served = 0;
  private spent = 0;
  private stale = true;
  private factorisedScaffold = 0;

  /** `pressureScale` is the change of a cavity's pressure that counts as much as a displacement by the body's size. */
  constructor(body: Body, pressureScale: number) {
    const { unloaded, cavities, firstPressure, firstCavity, mesh } = (this.body = body);
    const vectors = (count: number): Vector[] => range(count).map(() => new Vector(unloaded.length).fill(0));
    [this.state, this.scales, this.residual, this.correction, this.scaled, this.best] = vectors(6);
    [this.changes, this.moves] = [vectors(MEMORY), vectors(MEMORY)];
    this.forces = new Matrix(cavities.volumes.length, unloaded.length);
    this.responses = new Matrix(cavities.volumes.length, unloaded.length);
    this.state.setScaled(unloaded);
    this.scales.values
      .fill(1 / (Math.cbrt(sum(body.weights.values)) * Math.sqrt(mesh.nodes.length)), 0, firstPressure)
      .fill(1 / pressureScale, firstCavity);
  }

  get pressures(): number[] {
    return Array.from(this.state.values.subarray(this.body.firstCavity));
  }

  /** The size of a change of state: its displacements' root mean square over the body's size, with its pressures. */
  sizeOf(change: Vector): number {
    this.scaled.setProduct(change, this.scales);
    return Math.sqrt(this.scaled.dot(this.scaled));
  }

  /** Corrects the state until a correction's size is within the tolerance. If it fails, the state is of no use. */
  solve(load: Load, tolerance: number): boolean {
    const before = this.corrections;
    const { scaffold = 0 } = load;
    this.body.setScaffold(scaffold);
    // A factorisation that is far too stiff gives small corrections, which would pass for convergence.
    this.stale ||= scaffold < this.factorisedScaffold / 10;
    for (let made = 0; made < MOST_FACTORISATIONS;) {
      if (this.stale) made++;
      const outcome = this.iterate(load, tolerance);
      if (outcome === "converged") {
        // A new factorisation is due once a solution costs more than their mean since the last one.
        const cost = Math.min(this.corrections - before, MEMORY);
        this.spent += cost;
        this.stale = cost > this.spent / ++this.served;
        return true;
      }
      this.stale = true;
      if (outcome === "lost") break;
    }
    return false;
  }

  /** Goes on with one factorisation while it makes headway, and otherwise leaves the best state that it saw. */
  private iterate(load: Load, tolerance: number): "converged" | "slow" | "lost" {
    const { state, correction, scaled, changes, moves, best, body } = this;
    const fresh = this.stale;
    let [least, leastAt] = [Infinity, 0];
    for (let k = 0; k < MEMORY; k++) {
      body.balance(state, this.residual, load.activation);
      const defined = Number.isFinite(this.residual.dot(this.residual));
      if (k === 0 && !(defined && (!fresh || this.factorise(load)))) return "lost";
      const size = defined ? this.correct(load.closures) : NaN;
      if (size < least) {
        [least, leastAt] = [size, k];
        best.setScaled(state);
      } else if (!(size < MOST_GROWTH * least) || k - leastAt > PATIENCE) break;
      state.addScaled(correction, Math.min(1, LONGEST_CORRECTION / size));
      // Each slot holds this iteration's values until the next one turns them into differences.
      changes[k].setScaled(scaled);
      moves[k].setScaled(state);
      if (k > 0) this.accelerate(k - 1);
      if (size < tolerance) {
        body.deform(state, load.activation);
        // Small elements, as at an apex, can be far from balance and yet add little to the size.
        if (body.strainChange() < LOCAL_ALLOWANCE * tolerance) return "converged";
      }
    }
    state.setScaled(best);
    return fresh && leastAt === 0 ? "lost" : "slow";
  }

  /** Moves to the mixture of the corrected states so far whose correction should be least. */
  private accelerate(last: number): void {
    const { state, scaled, changes, moves } = this;
    const [change, move] = [changes[last], moves[last]];
    change.setCombination(1, scaled, -1, change);
    move.setCombination(1, state, -1, move);
    for (let j = 0; j < last; j++) {
      const share = change.dot(changes[j]);
      change.addScaled(changes[j], -share);
      move.addScaled(moves[j], -share);
    }
    const length = Math.sqrt(change.dot(change));
    for (const vector of [change, move]) vector.setScaled(vector, length > 0 ? 1 / length : 0);
    for (let j = 0; j <= last; j++) state.addScaled(moves[j], -scaled.dot(changes[j]));
  }

  private factorise({ activation, scaffold = 0 }: Load): boolean {
    const { body, forces, responses } = this;
    this.factorisations++;
    this.factorisedScaffold = scaffold;
    [this.stale, this.served, this.spent] = [false, 0, FACTORISATION_COST];
    if (!body.factorise(this.state, activation)) return false;
    forces.copyFrom(body.cavities.forces);
    responses.copyFrom(forces);
    const cavities = range(forces.rows);
    for (const k of cavities) body.factor.solve(responses.row(k));
    this.compliances = cavities.map((j) => cavities.map((k) => forces.row(j).dot(responses.row(k))));
    return true;
  }

  /** Finds the correction and its size. The cavities are solved for apart, so a new closure needs no factorisation. */
  private correct(closures: Closure[]): number {
    const { body, correction, forces, responses, pressures } = this;
    this.corrections++;
    correction.setScaled(this.residual, -1);
    body.factor.solve(correction);
    const rows = closures.map(({ volume, pressure }, j) =>
      this.compliances[j].map((compliance, k) => volume * compliance + (j === k ? pressure : 0)),
    );
    const misses = closures.map(
      ({ volume, pressure, value }, j) =>
        value - volume * (body.cavities.volumes[j] + forces.row(j).dot(correction)) - pressure * pressures[j],
    );
    solveSmall(rows, misses).forEach((rise, k) => {
      correction.addScaled(responses.row(k), rise);
      correction.values[body.firstCavity + k] = rise;
    });
    return this.sizeOf(correction);
  }
}
