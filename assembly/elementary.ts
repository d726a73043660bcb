// Two-lane exp and log, good to a few units in the last place. WebAssembly has neither.

// Loading a constant is one instruction, where V8 takes four to build a vector literal.
// prettier-ignore
const CONSTANTS = memory.data<f64>([
  -709, 710, 6755399441055744.0 + 1023.0, 1.4426950408889634, 6.9314718036912381649e-1, 1.9082149292705877e-10,
  1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
  1.0 / 39916800, 1.0 / 479001600,
  2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19,
]);
enum Constant {
  Least,
  Most,
  Rounder,
  Log2E,
  Ln2High,
  Ln2Low,
  InverseFactorials,
  AtanhSeries = 18,
}

function constant(index: i32): v128 {
  return v128.load64_splat(CONSTANTS + ((<usize>index) << 3));
}

/** One step of Horner's rule in exp's series, which adds 1/n!. */
function taylor(sum: v128, x: v128, n: i32): v128 {
  return f64x2.add(f64x2.mul(sum, x), constant(Constant.InverseFactorials + n - 1));
}

/** Two terms of the series of 2 atanh(s)/s in z = s², from the n-th on. */
function pair(z: v128, n: i32): v128 {
  return f64x2.add(f64x2.mul(constant(Constant.AtanhSeries + n + 1), z), constant(Constant.AtanhSeries + n));
}

function step(sum: v128, x: v128, term: v128): v128 {
  return f64x2.add(f64x2.mul(sum, x), term);
}

/** For x from −709 to 710. Unless `precise`, it is quicker, and good to 4 × 10⁻⁷. */
export function expWithin(x: v128, precise: bool): v128 {
  // Adding 1.5 × 2^52 rounds to an integer and leaves it, with the exponent's bias, in the low bits.
  const magic = constant(Constant.Rounder);
  const shifted = f64x2.add(f64x2.mul(x, constant(Constant.Log2E)), magic);
  const k = f64x2.sub(shifted, magic);
  const coarse = f64x2.sub(x, f64x2.mul(k, constant(Constant.Ln2High)));
  const r = precise ? f64x2.sub(coarse, f64x2.mul(k, constant(Constant.Ln2Low))) : coarse;
  // Taylor's series in even and odd halves, which run side by side.
  const square = f64x2.mul(r, r);
  let even = constant(Constant.InverseFactorials + (precise ? 11 : 5));
  let odd = constant(Constant.InverseFactorials + (precise ? 10 : 4));
  if (precise) {
    even = taylor(taylor(taylor(even, square, 10), square, 8), square, 6);
    odd = taylor(taylor(taylor(odd, square, 9), square, 7), square, 5);
  }
  even = taylor(taylor(even, square, 4), square, 2);
  odd = taylor(taylor(odd, square, 3), square, 1);
  const series = f64x2.add(step(even, square, f64x2.mul(odd, r)), constant(Constant.InverseFactorials));
  return f64x2.mul(series, i64x2.shl(shifted, 52));
}

/** Zero below −708.7 and infinite above 709.5; NaN stays NaN. */
export function exp(x: v128): v128 {
  return expWithin(f64x2.pmin(f64x2.pmax(x, constant(Constant.Least)), constant(Constant.Most)), true);
}

/** NaN below zero, −∞ at zero; subnormal arguments count as 2^−1023. */
export function log(x: v128): v128 {
  // Split x into 2^k × m with m in [√½, √2).
  const one = f64x2.splat(1);
  const root = f64x2.splat(Math.SQRT1_2);
  const bits = i64x2.add(x, i64x2.sub(one, root));
  const biased = v128.or(i64x2.shr_u(bits, 52), i64x2.splat(0x4330000000000000));
  const k = f64x2.sub(biased, f64x2.splat(4503599627370496.0 + 1023.0));
  const m = i64x2.add(v128.and(bits, i64x2.splat(0x000fffffffffffff)), root);
  const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const z = f64x2.mul(s, s);
  const square = f64x2.mul(z, z);
  const high = step(step(pair(z, 8), square, pair(z, 6)), square, pair(z, 4));
  const sum = step(step(high, square, pair(z, 2)), square, pair(z, 0));
  const result = f64x2.add(f64x2.mul(k, f64x2.splat(Math.LN2)), f64x2.mul(s, sum));
  const zero = f64x2.splat(0);
  const ordinary = v128.and(f64x2.gt(x, zero), f64x2.lt(x, f64x2.splat(Infinity)));
  // All bits set is a NaN.
  const special = v128.bitselect(f64x2.splat(-Infinity), v128.or(x, f64x2.lt(x, zero)), f64x2.eq(x, zero));
  return v128.bitselect(result, special, ordinary);
}

/** log(1 + x). The quotient undoes the rounding of the sum. */
export function log1p(x: v128): v128 {
  const sum = f64x2.add(x, f64x2.splat(1));
  const kept = f64x2.sub(sum, f64x2.splat(1));
  return v128.bitselect(x, f64x2.mul(log(sum), f64x2.div(x, kept)), f64x2.eq(kept, f64x2.splat(0)));
}

/** exp(x) − 1, by the series where the subtraction would cancel. */
export function expm1(x: v128): v128 {
  let series = constant(Constant.InverseFactorials + 6);
  series = taylor(taylor(taylor(taylor(taylor(taylor(series, x, 6), x, 5), x, 4), x, 3), x, 2), x, 1);
  const small = f64x2.lt(f64x2.abs(x), f64x2.splat(0.03));
  return v128.bitselect(f64x2.mul(series, x), f64x2.sub(exp(x), f64x2.splat(1)), small);
}
