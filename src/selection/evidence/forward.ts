import { stressProgram } from "../../materials/kernel/stressProgram";
import { STRIDE, Tape } from "../../materials/kernel/tape";
import type { Model } from "../../materials/model";
import { STRETCHES } from "../../materials/stresses";
import { type GaussRule, gaussRule, interpolateGrid } from "../../numerics/gaussRule";
import { type Address, Block, product, withScratch } from "../../numerics/simd";
import { transpose } from "../../numerics/vectors";
import type { Analysis } from "../results";
import type { Axis, Control } from "../settings";
import { orient, pathStretches, POINTS, vectorLength } from "../vector";
import { rowKernels, wholeTiles } from "../../numerics/rows";
import { TargetSolver } from "./targetSolver";

/** How the specimens were loaded, and so how a model must be. */
export interface Loading extends Pick<Analysis, "stressScale" | "targets" | "paths"> {
  control: Control;
  fibreAxis: Axis;
}

/**
 * A model's vectors for up to LANES samples at once, with each curve held at a Gauss rule's nodes. With
 * POINTS nodes the rows are the vector itself. It lives as long as the enclosing scratch.
 */
export class Forward {
  readonly rule: GaussRule;
  readonly rowCount: number;
  /** A row for each entry of the vector and a lane for each sample. */
  readonly rows: Block;
  /** Added to each row. */
  readonly offsets: Float64Array;
  private readonly loading: Loading;
  private readonly tape: Tape;
  private readonly inputs: number[];
  private readonly solver?: TargetSolver;
  /** Rows of end stretches, along and across for each protocol. */
  private readonly ends: Block;
  /** The mean paths at the nodes, [protocol][along or across][node]. */
  private readonly stretches: number[][][];

  constructor(model: Model, loading: Loading, nodes: number) {
    const { targets, paths, fibreAxis, stressScale } = loading;
    this.loading = loading;
    this.rule = gaussRule(nodes, POINTS);
    this.rowCount = 2 * targets.length * (nodes + 1);
    this.rows = new Block(this.rowCount * STRIDE);
    this.offsets = new Float64Array(this.rowCount);
    this.tape = new Tape(stressProgram(model));
    this.inputs = model.parameters.map(({ name }) => this.tape.input(name));
    this.stretches = paths.map((path) =>
      orient(pathStretches(path), fibreAxis).map((grid) =>
        this.rule.nodes.map((t) => interpolateGrid(grid, t)),
      ),
    );
    const oriented = targets.map((target) => orient(target, fibreAxis));
    if (loading.control === "stress") {
      // Most of a prior is stiffer than the data, so the search starts halfway along the first path.
      this.solver = new TargetSolver(model, oriented, orient(paths[0][POINTS / 2], fibreAxis), stressScale);
      this.ends = this.solver.ends;
    } else {
      this.ends = new Block(2 * targets.length * STRIDE);
      oriented.flat().forEach((end, row) => this.ends.values.fill(end, row * STRIDE, (row + 1) * STRIDE));
    }
  }

  /** `thetas` has a row of parameters for each of `lanes` samples. */
  run(thetas: Float64Array, lanes: number): void {
    const { tape, inputs, rows, offsets, ends, solver } = this;
    const { nodes, scales } = this.rule;
    const { scaleRow, fillRow } = rowKernels();
    tape.load(inputs, thetas, lanes);
    tape.prepare(lanes);
    solver?.solve(thetas, lanes);

    const stretchAt = STRETCHES.map((name) => tape.registers.at(tape.input(name)));
    const stressAt = tape.results.map((offset) => tape.registers.at(offset));
    const axisOf = orient([0, 1], this.loading.fibreAxis);
    const protocols = this.stretches.length;
    for (let protocol = 0; protocol < protocols; protocol++) {
      for (let k = 0; k < nodes.length; k++) {
        for (let side = 0; side < 2; side++) {
          if (solver)
            scaleRow(stretchAt[side], ends.at((2 * protocol + side) * STRIDE), nodes[k], 1 - nodes[k], lanes);
          else fillRow(stretchAt[side], this.stretches[protocol][side][k], lanes);
        }
        tape.run(lanes);
        for (let side = 0; side < 2; side++) {
          const row = (2 * protocol + axisOf[side]) * nodes.length + k;
          scaleRow(
            rows.at(row * STRIDE),
            stressAt[side],
            scales[k] / this.loading.stressScale,
            offsets[row],
            lanes,
          );
        }
      }
      for (let side = 0; side < 2; side++) {
        const row = 2 * protocols * nodes.length + 2 * protocol + axisOf[side];
        scaleRow(rows.at(row * STRIDE), ends.at((2 * protocol + side) * STRIDE), 1, offsets[row], lanes);
      }
    }
  }

  /** The mean and standard deviation, over the latest run's samples, of each entry of the whole vector. */
  moments(lanes: number): { mean: Float64Array; sd: Float64Array } {
    const { rows, rule, offsets } = this;
    const nodes = rule.nodes.length;
    const curves = 2 * this.stretches.length;
    const length = vectorLength(this.stretches.length);
    const [mean, sd] = [new Float64Array(length), new Float64Array(length)];
    const { multiply, scaleRow, innerProduct } = rowKernels();
    withScratch(() => {
      const [basis, grid] = [new Block(rule.toGrid), new Block(POINTS * STRIDE)];
      const shares = new Block(new Float64Array(lanes).fill(1 / lanes));
      const centres = offsets.map((offset, row) => {
        const at = rows.at(row * STRIDE);
        const centre = innerProduct(at, shares.address, lanes);
        scaleRow(at, at, 1, -centre, lanes);
        return lanes > 0 ? centre - offset : NaN;
      });
      const spread = (row: Address): number => Math.sqrt(innerProduct(row, row, lanes) / lanes);
      mean.set(product(centres.subarray(0, -curves), transpose(rule.toGrid, nodes), nodes));
      mean.set(centres.subarray(-curves), curves * POINTS);
      for (let curve = 0; curve < curves; curve++) {
        multiply(
          POINTS,
          wholeTiles(lanes),
          nodes,
          basis.address,
          nodes,
          rows.at(curve * nodes * STRIDE),
          STRIDE,
          grid.address,
          STRIDE,
          1,
          false,
        );
        for (let i = 0; i < POINTS; i++) sd[curve * POINTS + i] = spread(grid.at(i * STRIDE));
        sd[curves * POINTS + curve] = spread(rows.at((curves * nodes + curve) * STRIDE));
      }
    });
    return { mean, sd };
  }
}
