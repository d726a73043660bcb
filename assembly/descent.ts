// Whole fits of a response to measured values: by least squares, or to the mode of a posterior whose noise variance is
// integrated out. src/expression/descent.ts lays out the records.
import { Address } from "./address";
import { invertSymmetric } from "./cholesky";
import { beginSearch, runSearch } from "./leastSquares";
import { copy, count, get, past, set, word } from "./records";
import { lengthOf, lineariseResiduals, squareResiduals } from "./response";
import { fillRow } from "./rows";
import { slopeBy, valueBy } from "./transforms";

enum Descent {
  Size,
  Residuals,
  Transforms,
  Search,
  /** The point last linearised, and the inner products there. A new prior does not change them. */
  Linearised,
  Products,
  /** Room for three vectors and three squares. */
  Work,
}

/** The mean and the precision follow. */
enum Prior {
  Noise,
  Tail,
  Count,
}

/** The point and its covariance follow. */
export enum Mode {
  Cost,
  Squares,
  /** Of the curvature. */
  LogDeterminant,
  Count,
}

/** Under a prior, this stands in for the squares of a response that is not finite, which is then as bad as any can be. */
const MOST_SQUARES = 1e30;

let descent: usize = 0;
let size: i32 = 0;
/** 0 for least squares. */
let prior: usize = 0;
/** The point that the residuals were last worked out at, its parameters, and their squares there. */
let latest: usize = 0;
let parameters: usize = 0;
let latestSquares: f64 = 0;
let rates: usize = 0;
/** As `proposeTrial` reads it. */
let linearisation: usize = 0;

function open(record: usize, belief: usize): void {
  descent = record;
  prior = belief;
  size = count(descent, Descent.Size);
  latest = word(descent, Descent.Work);
  parameters = past(latest, size);
  rates = past(parameters, size);
  linearisation = past(rates, size);
  set(latest, 0, NaN);
}

function isSame(a: usize, b: usize): bool {
  for (let i = 0; i < size; i++) if (get(a, i) != get(b, i)) return false;
  return true;
}

function linearisedSquares(): f64 {
  return get(word(descent, Descent.Products), size * (size + 2));
}

function squaresAt(x: usize): f64 {
  if (isSame(x, latest)) return latestSquares;
  copy(latest, x, size);
  for (let i = 0; i < size; i++) set(parameters, i, valueBy(word(descent, Descent.Transforms), i, get(x, i)));
  const squares = squareResiduals(word(descent, Descent.Residuals), parameters);
  return (latestSquares = !prior || squares < MOST_SQUARES ? squares : MOST_SQUARES);
}

function precision(i: i32, j: i32): f64 {
  return get(prior, Prior.Count + (i + 1) * size + j);
}

function deviation(x: usize, i: i32): f64 {
  return get(x, i) - get(prior, Prior.Count + i);
}

function freedom(): f64 {
  return <f64>lengthOf(word(descent, Descent.Residuals)) + get(prior, Prior.Tail);
}

function priorSquares(): f64 {
  return get(prior, Prior.Tail) * get(prior, Prior.Noise);
}

/** The sum of squares or, under a prior, −2 log posterior. */
function costAt(x: usize): f64 {
  const squares = isSame(x, word(descent, Descent.Linearised)) ? linearisedSquares() : squaresAt(x);
  if (!prior) return squares;
  let cost = freedom() * Math.log1p(squares / priorSquares());
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++) cost += deviation(x, i) * precision(i, j) * deviation(x, j);
  return cost;
}

function bringProductsTo(x: usize): void {
  if (isSame(x, word(descent, Descent.Linearised))) return;
  const products = word(descent, Descent.Products);
  const squares = squaresAt(x);
  lineariseResiduals(word(descent, Descent.Residuals), products);
  copy(word(descent, Descent.Linearised), x, size);
  for (let i = 0; i < size; i++) set(rates, i, slopeBy(word(descent, Descent.Transforms), i, get(x, i)));
  let total: f64 = 0;
  for (let i = 0, k = 0; i <= size; i++) {
    for (let j = 0; j <= size; j++, k++) {
      set(products, k, (i < size ? get(rates, i) : 1) * (j < size ? get(rates, j) : 1) * get(products, k));
      total += get(products, k);
    }
  }
  if (prior && (squares == MOST_SQUARES || !isFinite(total))) fillRow(products, 0, (size + 1) * (size + 1));
  set(products, size * (size + 2), squares);
}

function linearise(x: usize): void {
  bringProductsTo(x);
  const products = word(descent, Descent.Products);
  if (!prior) return copy(linearisation, products, size * (size + 1));
  // The reciprocal of the noise variance that is expected here.
  const weight = freedom() / (linearisedSquares() + priorSquares());
  for (let i = 0, k = 0; i < size; i++, k++) {
    let gradient = weight * get(products, k + size);
    for (let j = 0; j < size; j++, k++) {
      set(linearisation, k, weight * get(products, k) + precision(i, j));
      gradient += precision(i, j) * deviation(x, j);
    }
    set(linearisation, k, gradient);
  }
}

/** Moves a point downhill, and returns its cost. That is infinite where the start has none. */
function search(x: usize, iterations: i32, tolerance: f64, smallestGain: f64, longestStep: f64): f64 {
  const state = word(descent, Descent.Search);
  beginSearch(state, x, iterations, tolerance, smallestGain, longestStep);
  return runSearch(state, linearisation, costAt, linearise, x);
}

export function descend(record: Address, x: Address, iterations: i32, tolerance: f64, longestStep: f64): f64 {
  open(record, 0);
  return search(x, iterations, tolerance, 0, longestStep);
}

/** Fills the record's products with those at a point. */
export function lineariseDescent(record: Address, x: Address): void {
  open(record, 0);
  bringProductsTo(x);
}

/** Moves a mode's point downhill under a prior, and makes Laplace's approximation there. */
export function climb(
  record: Address,
  belief: Address,
  mode: Address,
  iterations: i32,
  smallestGain: f64,
  longestStep: f64,
): void {
  open(record, belief);
  const x = past(mode, Mode.Count);
  set(mode, Mode.Cost, search(x, iterations, 0, smallestGain, longestStep));
  linearise(x);
  const work = past(linearisation, size * (size + 1));
  let logDeterminant = invertSymmetric(linearisation, size + 1, size, work, past(x, size));
  // Only slopes so steep that rounding hides the prior leave it without an inverse.
  if (isNaN(logDeterminant))
    logDeterminant = invertSymmetric(past(prior, Prior.Count + size), size, size, work, past(x, size));
  set(mode, Mode.Squares, linearisedSquares());
  set(mode, Mode.LogDeterminant, logDeterminant);
}
