// Arithmetic on rows of doubles. Strides count elements.
import { Address } from "./address";

export function addLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function scalePair(out: usize, x: usize, factor: v128, shift: v128): void {
  v128.store(out, f64x2.add(f64x2.mul(v128.load(x), factor), shift));
}

/** out = scale × x + offset. Lanes are rounded up to a multiple of eight. */
export function scaleLanes(out: Address, x: Address, scale: f64, offset: f64, lanes: i32): void {
  const factor = f64x2.splat(scale);
  const shift = f64x2.splat(offset);
  for (const end = out + ((<usize>lanes) << 3); out < end; out += 64, x += 64) {
    scalePair(out, x, factor, shift);
    scalePair(out + 16, x + 16, factor, shift);
    scalePair(out + 32, x + 32, factor, shift);
    scalePair(out + 48, x + 48, factor, shift);
  }
}

/** out = scale × x + offset. */
export function scaleRow(out: Address, x: Address, scale: f64, offset: f64, count: i32): void {
  scaleLanes(out, x, scale, offset, count & ~7);
  for (let i = (<usize>(count & ~7)) << 3, end = (<usize>count) << 3; i < end; i += 8)
    store<f64>(out + i, load<f64>(x + i) * scale + offset);
}

export function fillRow(out: Address, value: f64, count: i32): void {
  const pair = f64x2.splat(value);
  let i: usize = 0;
  for (const end = (<usize>(count & ~1)) << 3; i < end; i += 16) v128.store(out + i, pair);
  if (count & 1) store<f64>(out + i, value);
}

/** out = a × x + b × y. */
export function combineRows(out: Address, a: f64, x: Address, b: f64, y: Address, count: i32): void {
  const first = f64x2.splat(a);
  const second = f64x2.splat(b);
  let i: usize = 0;
  for (const end = (<usize>(count & ~1)) << 3; i < end; i += 16) {
    v128.store(out + i, f64x2.add(f64x2.mul(v128.load(x + i), first), f64x2.mul(v128.load(y + i), second)));
  }
  if (count & 1) store<f64>(out + i, a * load<f64>(x + i) + b * load<f64>(y + i));
}

function addSquare(sum: v128, at: usize): v128 {
  const x = v128.load(at);
  return f64x2.add(sum, f64x2.mul(x, x));
}

/** out += the sum over rows of their squares. Eight columns at a time keep their sums in registers. */
export function addSquares(out: Address, rows: Address, count: i32, stride: i32, columns: i32): void {
  const step = (<usize>stride) << 3;
  for (; columns >= 8; columns -= 8, out += 64, rows += 64) {
    // prettier-ignore
    let a = v128.load(out), b = v128.load(out, 16), c = v128.load(out, 32), d = v128.load(out, 48);
    for (let row = 0, at = rows; row < count; row++, at += step) {
      a = addSquare(a, at);
      b = addSquare(b, at + 16);
      c = addSquare(c, at + 32);
      d = addSquare(d, at + 48);
    }
    v128.store(out, a);
    v128.store(out, b, 16);
    v128.store(out, c, 32);
    v128.store(out, d, 48);
  }
  for (; columns > 0; columns--, out += 8, rows += 8) {
    let sum = load<f64>(out);
    for (let row = 0, at = rows; row < count; row++, at += step) sum += load<f64>(at) * load<f64>(at);
    store<f64>(out, sum);
  }
}

/** out = scale × x × y, entry by entry. */
export function multiplyRows(out: Address, x: Address, y: Address, scale: f64, count: i32): void {
  const factor = f64x2.splat(scale);
  let i: usize = 0;
  for (const end = (<usize>(count & ~1)) << 3; i < end; i += 16) {
    v128.store(out + i, f64x2.mul(f64x2.mul(v128.load(x + i), v128.load(y + i)), factor));
  }
  if (count & 1) store<f64>(out + i, load<f64>(x + i) * load<f64>(y + i) * scale);
}

/** out = x / y, entry by entry. */
export function divideRows(out: Address, x: Address, y: Address, count: i32): void {
  for (let i: usize = 0, end = (<usize>count) << 3; i < end; i += 8)
    store<f64>(out + i, load<f64>(x + i) / load<f64>(y + i));
}

export function sumRow(row: Address, count: i32): f64 {
  let sum: f64 = 0;
  for (const end = row + ((<usize>count) << 3); row < end; row += 8) sum += load<f64>(row);
  return sum;
}

export function maximumOfRow(row: Address, count: i32): f64 {
  let most = -Infinity;
  for (const end = row + ((<usize>count) << 3); row < end; row += 8)
    if (load<f64>(row) > most) most = load<f64>(row);
  return most;
}

export function limitRow(row: Address, most: f64, count: i32): void {
  for (const end = row + ((<usize>count) << 3); row < end; row += 8)
    store<f64>(row, min(load<f64>(row), most));
}

export function zeroNaNs(row: usize, count: i32): void {
  for (const end = row + ((<usize>(count & ~1)) << 3); row < end; row += 16) {
    const pair = v128.load(row);
    v128.store(row, v128.and(pair, f64x2.eq(pair, pair)));
  }
  if (count & 1 && isNaN(load<f64>(row))) store<f64>(row, 0);
}

/** The dot product of two lists of any length. */
export function innerProduct(a: Address, b: Address, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let at: usize = 0;
  for (const end = (<usize>(count & ~3)) << 3; at < end; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  let sum = addLanes(f64x2.add(even, odd));
  for (const end = (<usize>count) << 3; at < end; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

function putPair(out: usize, size: usize, i: usize, j: usize, value: f64): void {
  store<f64>(out + 8 * (i * size + j), value);
  store<f64>(out + 8 * (j * size + i), value);
}

/** The symmetric matrix of the inner products of `size` rows that follow one another. Two rows meet two at a time. */
export function innerProducts(out: Address, rows: Address, size: usize, count: i32): void {
  const row = (<usize>count) << 3;
  const pairs = row & ~15;
  for (let i: usize = 0; i < size; i += 2) {
    const nextI = min(i + 1, size - 1);
    for (let j: usize = 0; j <= i; j += 2) {
      const nextJ = min(j + 1, size - 1);
      // prettier-ignore
      const a = rows + i * row, b = rows + nextI * row, c = rows + j * row, d = rows + nextJ * row;
      // prettier-ignore
      let ac = f64x2.splat(0), ad = ac, bc = ac, bd = ac;
      if (count & 1) {
        ac = f64x2.mul(v128.load64_zero(a + pairs), v128.load64_zero(c + pairs));
        ad = f64x2.mul(v128.load64_zero(a + pairs), v128.load64_zero(d + pairs));
        bc = f64x2.mul(v128.load64_zero(b + pairs), v128.load64_zero(c + pairs));
        bd = f64x2.mul(v128.load64_zero(b + pairs), v128.load64_zero(d + pairs));
      }
      for (let at: usize = 0; at < pairs; at += 16) {
        // prettier-ignore
        const w = v128.load(a + at), x = v128.load(b + at), y = v128.load(c + at), z = v128.load(d + at);
        ac = f64x2.add(ac, f64x2.mul(w, y));
        ad = f64x2.add(ad, f64x2.mul(w, z));
        bc = f64x2.add(bc, f64x2.mul(x, y));
        bd = f64x2.add(bd, f64x2.mul(x, z));
      }
      putPair(out, size, i, j, addLanes(ac));
      putPair(out, size, i, nextJ, addLanes(ad));
      putPair(out, size, nextI, j, addLanes(bc));
      putPair(out, size, nextI, nextJ, addLanes(bd));
    }
  }
}

/** Each row's sum of squares. */
export function squareRows(out: Address, rows: Address, count: i32, stride: i32, columns: i32): void {
  for (; count > 0; count--, out += 8, rows += (<usize>stride) << 3)
    store<f64>(out, innerProduct(rows, rows, columns));
}
