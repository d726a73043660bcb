// A meshed, incompressible body: its out-of-balance forces and their slopes.
import { InputError } from "../common/errors";
import { PointTape } from "../expression/pointTape";
import type { Program } from "../expression/program";
import { Tape } from "../expression/tape";
import { type Model, type ParameterValues, valuesOf } from "../materials/model";
import { canBeSheared } from "../materials/symmetry";
import { Matrix, Vector } from "../numerics/matrix";
import { SparseFactor } from "../numerics/sparseFactor";
import { dot, range } from "../numerics/vectors";
import { type Axis, axisOf, pressureModes, runSteps, type Step, Sums, transposed } from "./basis";
import { Cavities } from "./cavities";
import { ElementMatrix } from "./elementMatrix";
import { Lining } from "./lining";
import { cross, fibreFrame, gridOf, type Mesh, triple, type Triple } from "./mesh";
import { PENALTY, pointLaw, VARYING } from "./pointLaw";
import { findPrincipalAxes, PRINCIPAL_INPUTS } from "./principal";

export interface Problem {
  mesh: Mesh;
  model: Model;
  values: ParameterValues;
  /**
   * A modulus against the changes of volume that are too fine for an element's pressure to see. The exact solution does
   * not depend on it. A few times the largest stress converges fastest, but taut fibres need more.
   */
  penalty: number;
  /** Whether a node cannot move along x, y or z. */
  holds: (node: Triple, axis: number) => boolean;
  /** The z of the plane that closes the cavities. */
  lid: number;
  /** The modulus with which cavity 0's lining resists folding, if it does. */
  lining?: number;
  /** The modulus of a neo-Hookean term that is added to the energy, by the unloaded position. */
  reinforcement?: (point: Triple) => number;
}

/** Writes the active second Piola stress at each point and, if asked, its slope by the fibre stretch. */
export type Activation = (stretch: Float64Array, tension: Float64Array, slope?: Float64Array) => void;

/** The factorisation alone lets the volume give, with this many times the penalty, so that no pivot is zero. */
const RIGIDITY = 1e5;

const rowsOf = (matrix: Matrix): Vector[] => range(matrix.rows).map((row) => matrix.row(row));

/**
 * A state holds each node's x, y and z, then the elements' hydrostatic pressures, then the cavities' pressures. Values
 * at the quadrature points go by the point and then by the element. It lives as long as the enclosing scratch.
 */
export class Body {
  readonly mesh: Mesh;
  readonly axes: Axis[];
  readonly unloaded: Vector;
  readonly cavities: Cavities;
  readonly factor: SparseFactor;
  /** Where the hydrostatic and the cavities' pressures begin in a state. */
  readonly firstPressure: number;
  readonly firstCavity: number;
  /** At the points: the unloaded volume that each stands for, and what the last state gave. */
  readonly weights: Vector;
  readonly stretch: Vector;
  readonly tension: Vector;
  readonly fibreStress: Vector;
  /** At the points: the reinforcement, and its sum with the scaffold. */
  private readonly reinforcement: number[];
  private readonly addedModulus: Vector;
  /** The fibre stretch and two more measures of strain, for the last state and the one before. */
  private readonly measures: Matrix;
  private readonly earlierMeasures: Matrix;
  private readonly stiffening: Vector;
  private readonly hydrostatic: Vector;
  private readonly shrinkage: Vector;
  private readonly strain: Vector[];
  private readonly principal: Vector[];
  private readonly stiffness: Matrix;
  /** Each component at each element's nodes, and the place of each in a state. */
  private readonly nodal: Matrix;
  private readonly places: Int32Array;
  private readonly modes: Record<"values" | "sums", Matrix>;
  private readonly steps: Record<"gradient" | "divergence", Step[]>;
  private readonly tapes: Record<"strain" | "stress" | "stiffness", PointTape>;
  private readonly elementMatrix: ElementMatrix;
  private readonly lining: Lining;
  private readonly give: number[];

  constructor({ mesh, model, values, penalty, holds, lid, lining = 0, reinforcement = () => 0 }: Problem) {
    if (!canBeSheared(model))
      throw new InputError(
        `${model.name} treats the three principal stretches differently, so it has no meaning under shear. Write it in invariants or Green strains.`,
      );
    const { elements, nodes, degrees } = (this.mesh = mesh);
    const axes = (this.axes = degrees.map(axisOf));
    const modes = pressureModes(degrees, axes);
    const points = modes.length * elements.length;
    const lists = (count: number): Vector[] => range(count).map(() => new Vector(points).fill(0));
    this.firstPressure = 3 * nodes.length;
    this.firstCavity = this.firstPressure + modes[0].length * elements.length;
    const size =
      this.firstCavity + new Set(elements.flatMap(({ cavities }) => cavities.filter(Number.isInteger))).size;
    this.unloaded = new Vector(size).fill(0);
    this.unloaded.values.set(nodes.flat());
    this.cavities = new Cavities(mesh, axes, size, lid);
    this.cavities.update(this.unloaded);
    this.modes = { values: Matrix.fromRows(modes), sums: Matrix.fromRows(transposed(modes)) };
    [this.measures, this.earlierMeasures] = range(2).map(() => new Matrix(3, points).fill(0));
    this.stretch = this.measures.row(0);
    [this.weights, this.tension, this.fibreStress] = lists(3);
    [this.stiffening, this.hydrostatic, this.shrinkage, this.addedModulus] = lists(4);
    this.reinforcement = gridOf(axes.map((axis) => axis.points)).flatMap((at) =>
      elements.map(({ positionAt }) => reinforcement(positionAt(at))),
    );
    this.setScaffold(0);

    const [slopes, frame, fluxes] = [lists(9), lists(9), lists(9)];
    const sums = new Sums(axes, elements.length);
    this.nodal = new Matrix(3, points);
    this.places = Int32Array.from(
      range(3).flatMap((i) =>
        range(modes.length).flatMap((k) => elements.map((one) => 3 * one.nodes[k] + i)),
      ),
    );
    this.steps = {
      gradient: rowsOf(this.nodal).flatMap((row, i) => sums.gradient(row, slopes.slice(3 * i))),
      divergence: rowsOf(this.nodal).flatMap((row, i) => sums.divergence(fluxes.slice(3 * i), row)),
    };
    this.findSlopes(this.unloaded);
    this.setFrames(slopes, frame);

    const law = pointLaw(model);
    this.strain = lists(law.strain.results.length - this.measures.rows);
    this.principal = lists(this.strain.length && PRINCIPAL_INPUTS.length);
    this.stiffness = Matrix.padded(law.stiffness.results.length, points);
    const inputs = [
      ...slopes,
      ...frame,
      this.weights,
      this.hydrostatic,
      this.tension,
      this.stiffening,
      this.stretch,
      this.addedModulus,
      ...this.principal,
    ].map((list, k): [string, Vector] => [VARYING[k], list]);
    const tapeOf = (program: Program, outputs: Vector[]): PointTape => {
      const steady = [PENALTY, ...model.parameters.map(({ name }) => name)];
      const tape = new PointTape(new Tape(program), steady, { inputs, outputs });
      tape.prepare([penalty, ...valuesOf(model, values)]);
      return tape;
    };
    this.tapes = {
      strain: tapeOf(law.strain, [...rowsOf(this.measures), ...this.strain]),
      stress: tapeOf(law.stress, [...fluxes, this.shrinkage, this.fibreStress]),
      stiffness: tapeOf(law.stiffness, rowsOf(this.stiffness)),
    };

    this.elementMatrix = new ElementMatrix(axes, modes);
    this.give = elements.map(() => 0);
    this.weights.values.forEach(
      (weight, point) => (this.give[point % elements.length] += weight / (RIGIDITY * penalty)),
    );
    this.lining = new Lining(mesh, lining);
    const unknownsOf = (part: { nodes: number[] }): number[] =>
      part.nodes.flatMap((node) => triple((axis) => (holds(nodes[node], axis) ? -1 : 3 * node + axis)));
    this.factor = new SparseFactor(size, [
      ...elements.map((one, element) => [
        ...modes[0].map((_, mode) => this.firstPressure + mode * elements.length + element),
        ...unknownsOf(one),
      ]),
      ...this.lining.patches.map((patch) => patch.flatMap(unknownsOf)),
    ]);
  }

  /** A scaffold is a further reinforcement, the same everywhere, that can be taken away. */
  setScaffold(modulus: number): void {
    const { values } = this.addedModulus;
    this.reinforcement.forEach((own, point) => (values[point] = own + modulus));
  }

  /** Brings the stretches, the tensions and the cavities to a state. */
  deform(state: Vector, activation?: Activation): void {
    this.findSlopes(state);
    this.earlierMeasures.copyFrom(this.measures);
    this.tapes.strain.run();
    activation?.(this.stretch.values, this.tension.values);
    this.cavities.update(state);
  }

  /** The largest change of strain at any point between the last two states. */
  strainChange(): number {
    const [now, before] = [this.measures.values, this.earlierMeasures.values];
    let largest = 0;
    for (let k = 0; k < now.length; k++) largest = Math.max(largest, Math.abs(now[k] - before[k]));
    return largest;
  }

  /** Brings everything to a state, and writes the forces and volumes that are out of balance. */
  balance(state: Vector, residual: Vector, activation?: Activation): void {
    const { modes, places, firstPressure, firstCavity } = this;
    const lanes = this.mesh.elements.length;
    const pressuresIn = (vector: Vector): Matrix =>
      vector.part(firstPressure, firstCavity - firstPressure).asMatrix(modes.sums.rows, lanes);
    this.deform(state, activation);
    if (this.principal.length > 0) findPrincipalAxes(this.strain, this.principal);
    this.hydrostatic.asMatrix(modes.values.rows, lanes).setProduct(modes.values, pressuresIn(state));
    this.tapes.stress.run();
    runSteps(this.steps.divergence);
    const [forces, nodal] = [residual.fill(0).values, this.nodal.values];
    for (let k = 0; k < places.length; k++) forces[places[k]] += nodal[k];
    this.lining.addForces(state, residual);
    pressuresIn(residual).setProduct(modes.sums, this.shrinkage.asMatrix(modes.values.rows, lanes));
    rowsOf(this.cavities.forces).forEach((force, k) =>
      residual.addScaled(force, -state.values[firstCavity + k]),
    );
  }

  /** Factorises the slopes at the state that was last balanced, with the cavities' pressures held. */
  factorise(state: Vector, activation?: Activation): boolean {
    activation?.(this.stretch.values, this.tension.values, this.stiffening.values);
    this.tapes.stiffness.run();
    this.cavities.linearise();
    const [pressures, modes] = [state.values.slice(this.firstCavity), this.modes.sums.rows];
    return this.factor.factorise((element, matrix, places) => {
      const patch = element - this.mesh.elements.length;
      if (patch >= 0) return this.lining.addStiffness(patch, matrix, places);
      this.elementMatrix.add(element, this.stiffness, matrix, places);
      this.cavities.addStiffness(element, pressures, matrix, places.subarray(modes));
      for (const place of places.subarray(0, modes)) matrix.set(place, place, -this.give[element]);
    });
  }

  private findSlopes(state: Vector): void {
    const [{ places }, x, nodal] = [this, state.values, this.nodal.values];
    for (let k = 0; k < places.length; k++) nodal[k] = x[places[k]];
    runSteps(this.steps.gradient);
  }

  private setFrames(slopes: Vector[], frame: Vector[]): void {
    const { elements } = this.mesh;
    const weights = gridOf(this.axes.map((axis) => axis.weights));
    gridOf(this.axes.map(({ points }) => points)).forEach(([, , depth], q) =>
      elements.forEach(({ helixAt }, element) => {
        const point = q * elements.length + element;
        const tangents = range(3).map((axis) => triple((i) => slopes[3 * i + axis].values[point]));
        const duals = range(3).map((axis) => cross(tangents[(axis + 1) % 3], tangents[(axis + 2) % 3]));
        const volume = dot(tangents[0], duals[0]);
        if (!(volume > 0)) throw new RangeError("An element of the unloaded mesh is inside out.");
        this.weights.values[point] = volume * weights[q][0] * weights[q][1] * weights[q][2];
        fibreFrame(tangents[0], tangents[1], helixAt(depth)).forEach((direction, j) =>
          duals.forEach((dual, axis) => (frame[3 * axis + j].values[point] = dot(dual, direction) / volume)),
        );
      }),
    );
  }
}
