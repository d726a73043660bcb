import type { Test } from "../experiments/test";
import { PointTape } from "../expression/pointTape";
import type { Program } from "../expression/program";
import { type Batch, Response } from "../expression/response";
import { Tape } from "../expression/tape";
import { Matrix, Vector, withScratch } from "../numerics/matrix";
import type { Numbers } from "../numerics/vectors";
import { Wells } from "../numerics/wells";
import {
  type Layout,
  layOut,
  type Paths,
  pathsOf,
  type PlacedSeries,
  strainInputs,
  type TestBatch,
} from "./layout";
import { FREE, loadPrograms } from "./loadPrograms";
import { type Model, type ParameterValues, valuesOf } from "./model";
import type { FibreAxis } from "./strain";

/**
 * The one way from parameters to stresses: a model's programs in the kernels' memory, for any number of layouts. It
 * lives as long as the enclosing scratch.
 */
export class LoadedModel {
  readonly model: Model;
  private readonly fibreAxis: FibreAxis;
  private readonly hasSlopes: boolean;
  private readonly names: string[];
  private readonly shapes = new Map<string, { rows: Matrix; batches: Batch[] }>();
  private readonly tapes = new Map<Program, Tape>();

  /** `slopes` says whether its responses also give their slopes by the parameters. */
  constructor(model: Model, { fibreAxis, slopes = false }: { fibreAxis: FibreAxis; slopes?: boolean }) {
    this.model = model;
    this.fibreAxis = fibreAxis;
    this.hasSlopes = slopes;
    this.names = model.parameters.map(({ name }) => name);
  }

  /**
   * Its value for each measured load. The parameters are the model's free ones, in their order. Responses to layouts
   * of one shape share their rows, so read one's results before evaluating another.
   */
  responseTo({ count, batches }: Layout): Response {
    const key = batches
      .map(({ kind, turned, points, firsts }) => `${kind} ${turned} ${points} ${firsts.join()}`)
      .join(";");
    let shape = this.shapes.get(key);
    if (!shape) {
      const rows = new Matrix(this.hasSlopes ? this.names.length + 1 : 1, count);
      this.shapes.set(key, (shape = { rows, batches: batches.map((batch) => this.batchOf(batch, rows)) }));
    }
    return new Response(
      this.names.length,
      shape.rows,
      shape.batches,
      batches.map(({ rows }) => rows),
    );
  }

  /** Tests with their strains, and for every coordinate the load that each set of parameters gives. */
  predictEach(sets: ParameterValues[], { tests, layout, places }: Paths): Test[][] {
    const response = this.responseTo(layout);
    return sets.map((set) => {
      const loads = response.evaluate(valuesOf(this.model, set)).toArray();
      const predicted = tests.map((test) => ({ ...test, channels: { ...test.channels } }));
      for (const { test, load, first, length } of places)
        predicted[test].channels[load] = loads.subarray(first, first + length);
      return predicted;
    });
  }

  predict(values: ParameterValues, paths: Paths): Test[] {
    return this.predictEach([values], paths)[0];
  }

  private batchOf(tests: TestBatch, rows: Matrix): Batch {
    const { model, fibreAxis, tapes, names } = this;
    const { kind, turned, points, firsts } = tests;
    const programs = loadPrograms({ model, kind, fibreAxis, turned });
    const read = new Vector(tests.rows.length);
    const inputs = strainInputs(tests, read);
    const free = new Vector(points).fill(0);
    inputs.push([FREE, free]);
    const runner = (program: Program, outputs: (Vector | undefined)[]): PointTape => {
      if (!tapes.has(program)) tapes.set(program, new Tape(program));
      return new PointTape(tapes.get(program)!, names, { inputs, outputs });
    };
    const outputs: (Vector | undefined)[] = [];
    for (const first of firsts)
      for (let row = 0; row < rows.rows; row++)
        outputs.push(first === undefined ? undefined : rows.row(row, first, points));

    const batch: Batch = {
      inputs: read,
      tape: runner(this.hasSlopes ? programs.withSlopes() : programs.loads(), outputs),
    };
    if (!programs.settling) return batch;
    const [force, curvature] = [new Vector(points), new Vector(points)];
    const tape = runner(programs.settling, [force, curvature]);
    return { ...batch, settling: { tape, wells: new Wells(free, force, curvature) } };
  }
}

/** A model's value for each load that some tests measured. It lives as long as the enclosing scratch. */
export class Predictor {
  readonly series: PlacedSeries[];
  readonly response: Response;

  constructor(model: Model, tests: Test[], options: ConstructorParameters<typeof LoadedModel>[1]) {
    const { layout, series } = layOut(tests);
    this.series = series;
    this.response = new LoadedModel(model, options).responseTo(layout);
  }

  predict(values: Numbers): Vector {
    return this.response.evaluate(values);
  }
}

export function predictEach(
  model: Model,
  sets: ParameterValues[],
  fibreAxis: FibreAxis,
  tests: Test[],
): Test[][] {
  return withScratch(() => new LoadedModel(model, { fibreAxis }).predictEach(sets, pathsOf(tests)));
}

export function predict(model: Model, values: ParameterValues, fibreAxis: FibreAxis, tests: Test[]): Test[] {
  return predictEach(model, [values], fibreAxis, tests)[0];
}
