// A function of some parameters at many points, its slopes, and its residuals. src/expression/response.ts writes the
// records.
import { Address } from "./address";
import { copyBlock } from "./cholesky";
import { preparePoints, runPoints } from "./points";
import { count, get, past, set, word } from "./records";
import { combineRows, innerProduct, innerProducts, multiplyRows, zeroNaNs } from "./rows";
import { openWells, stepWells } from "./wells";

/** The rows are those of slopes, and then one of values. The batches follow. */
enum Response {
  Rows,
  Slopes,
  Length,
  Batches,
  Count,
}

/**
 * Inputs to copy to where the tapes read them, and two tapes over those points. The last finds the wells, and is 0
 * where there are none.
 */
enum Batch {
  Inputs,
  Read,
  InputLength,
  Tape,
  Settling,
  Wells,
  Count,
}

/** Residual k is own[k] × its error + previous[k] × the error before it. `Previous` is 0 for plain weights. */
enum Residuals {
  Response,
  Measured,
  Own,
  Previous,
}

function batchOf(response: usize, index: i32): usize {
  return response + 4 * (Response.Count + index * Batch.Count);
}

function rowOf(response: usize, row: i32): usize {
  return past(word(response, Response.Rows), row * count(response, Response.Length));
}

export function evaluateResponse(response: Address, parameters: Address): void {
  for (let i = 0; i < count(response, Response.Batches); i++) {
    const batch = batchOf(response, i);
    const settling = word(batch, Batch.Settling);
    copyBlock(1, count(batch, Batch.InputLength), word(batch, Batch.Inputs), 0, word(batch, Batch.Read), 0);
    if (settling) {
      preparePoints(settling, parameters);
      openWells(word(batch, Batch.Wells));
      let turn = 0;
      do runPoints(settling);
      while (stepWells(word(batch, Batch.Wells), turn++));
    }
    preparePoints(word(batch, Batch.Tape), parameters);
    runPoints(word(batch, Batch.Tape));
  }
  // At rest, the slope of 0^n by n comes out as 0 × log 0.
  zeroNaNs(rowOf(response, 0), count(response, Response.Slopes) * count(response, Response.Length));
}

export function lengthOf(residuals: usize): i32 {
  return count(word(residuals, Residuals.Response), Response.Length);
}

/** In place, and so from the end back. */
function weigh(residuals: usize, row: usize): void {
  const own = word(residuals, Residuals.Own);
  const previous = word(residuals, Residuals.Previous);
  let k = lengthOf(residuals);
  if (!previous) return multiplyRows(row, row, own, 1, k);
  for (k -= 2; k > 0; k -= 2) {
    const itself = f64x2.mul(v128.load(past(own, k)), v128.load(past(row, k)));
    const before = f64x2.mul(v128.load(past(previous, k)), v128.load(past(row, k - 1)));
    v128.store(past(row, k), f64x2.add(itself, before));
  }
  if (k == 0) set(row, 1, get(own, 1) * get(row, 1) + get(previous, 1) * get(row, 0));
  set(row, 0, get(own, 0) * get(row, 0));
}

/** Leaves the residuals in the row of values. */
export function squareResiduals(residuals: Address, parameters: Address): f64 {
  const response = word(residuals, Residuals.Response);
  const row = rowOf(response, count(response, Response.Slopes));
  evaluateResponse(response, parameters);
  combineRows(row, 1, row, -1, word(residuals, Residuals.Measured), lengthOf(residuals));
  weigh(residuals, row);
  return innerProduct(row, row, lengthOf(residuals));
}

/** Once after each `squareResiduals`: the inner products of their slopes and themselves. */
export function lineariseResiduals(residuals: Address, out: Address): void {
  const response = word(residuals, Residuals.Response);
  const slopes = count(response, Response.Slopes);
  for (let i = 0; i < slopes; i++) weigh(residuals, rowOf(response, i));
  innerProducts(out, rowOf(response, 0), slopes + 1, lengthOf(residuals));
}
