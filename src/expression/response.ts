// Drivers of assembly/response.ts. Each lives as long as the enclosing scratch.
// oxlint-disable-next-line no-restricted-imports -- the tape and its drivers hand addresses to the kernels
import { type Address, kernels, storeWords } from "../numerics/kernels";
import { checkSizes, type Matrix, Vector } from "../numerics/matrix";
import type { Numbers } from "../numerics/vectors";
import type { Wells } from "../numerics/wells";
import type { PointTape } from "./pointTape";

/** Tapes that fill some of a response's columns. */
export interface Batch {
  /** What the tapes read. */
  inputs: Vector;
  /** It fills every row. */
  tape: PointTape;
  /** Where that reads a variable which must first settle. This tape fills in the wells' slopes and curvatures. */
  settling?: { tape: PointTape; wells: Wells };
}

/** A function of some parameters at many points. Many can share their rows and batches, if they take turns. */
export class Response {
  readonly record: Address;
  /** A row of slopes for each parameter, if the batches have them, and then the values. Callers may overwrite them. */
  readonly rows: Matrix;
  readonly values: Vector;
  private readonly parameters: Vector;

  /** `inputs` holds its own values for each batch's inputs. */
  constructor(size: number, rows: Matrix, batches: Batch[], inputs: Numbers[]) {
    const slopes = rows.rows - 1;
    checkSizes(rows.stride === rows.columns && (slopes === 0 || slopes === size));
    const words: number[] = [rows.address, slopes, rows.columns, batches.length];
    batches.forEach(({ inputs: read, tape, settling }, i) => {
      checkSizes(inputs[i].length === read.length);
      words.push(new Vector(inputs[i]).address, read.address, read.length);
      words.push(tape.record, settling?.tape.record ?? 0, settling?.wells.record ?? 0);
    });
    this.record = storeWords(words);
    this.rows = rows;
    this.values = rows.row(slopes);
    this.parameters = new Vector(size);
  }

  /** Copies parameters to where a kernel reads them. */
  load(parameters: Numbers): Address {
    checkSizes(parameters.length === this.parameters.length);
    this.parameters.write(parameters);
    return this.parameters.address;
  }

  /** Fills the rows, and returns that of the values. */
  evaluate(parameters: Numbers): Vector {
    kernels().evaluateResponse(this.record, this.load(parameters));
    return this.values;
  }
}

/** Residual k is own[k] × a response's error there + previous[k] × its error before. That can whiten a series. */
export class Residuals {
  readonly record: Address;
  readonly response: Response;
  readonly count: number;

  constructor(response: Response, measured: Vector, own: Vector, previous?: Vector) {
    this.response = response;
    this.count = response.values.length;
    checkSizes(
      measured.length === this.count && own.length === this.count && (previous ?? own).length === this.count,
    );
    this.record = storeWords([response.record, measured.address, own.address, previous?.address ?? 0]);
  }

  /** Their sum of squares. They are left in the response's values. */
  squares(parameters: Numbers): number {
    return kernels().squareResiduals(this.record, this.response.load(parameters));
  }

  /** The inner products of their slopes by each parameter, and themselves. */
  products(parameters: Numbers): Vector {
    checkSizes(this.response.rows.rows > parameters.length);
    const products = new Vector((parameters.length + 1) ** 2);
    this.squares(parameters);
    kernels().lineariseResiduals(this.record, products.address);
    return products;
  }
}
