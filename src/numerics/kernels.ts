// The kernels and their memory. Only `numerics` and the tape import this; other code uses ./matrix.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { type Address, BINARY, type Kernels } from "../generated/kernels";

export type { Address };

const PAGE = 65536;
const SPARE_PAGES = 512;

let loaded: Kernels | undefined;
/** The whole memory. It is replaced when that grows. */
export let doubles: Float64Array<ArrayBuffer>;
let top = 0;
let capacity = 0;

function load(): Kernels {
  const bytes = fromBase64(BINARY);
  const exports = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Kernels;
  doubles = new Float64Array(exports.memory.buffer);
  capacity = doubles.byteLength;
  top = Math.ceil(exports.heapStart() / 64) * 64;
  return exports;
}

/** The functions of assembly/index.ts, compiled on first use. */
export function kernels(): Kernels {
  return (loaded ??= load());
}

/** Room for doubles, in whole runs of eight, until the enclosing `withScratch` returns. */
export function allocate(length: number): Address {
  const { memory } = kernels();
  const address = top;
  top += Math.ceil(length / 8) * 64;
  if (top > capacity) {
    memory.grow(Math.ceil((top - capacity) / PAGE) + SPARE_PAGES);
    doubles = new Float64Array(memory.buffer);
    capacity = doubles.byteLength;
  }
  return address as Address;
}

/** The address that lies a number of doubles further on. */
export function offset(address: Address, count: number): Address {
  return (address + 8 * count) as Address;
}

export function doublesAt(address: Address, length: number): Float64Array {
  return new Float64Array(doubles.buffer, address, length);
}

/** Copies in 32-bit words, such as instructions and addresses, until the enclosing `withScratch` returns. */
export function storeWords(words: ArrayLike<number>): Address {
  const address = allocate(words.length / 2);
  new Uint32Array(doubles.buffer, address, words.length).set(words);
  return address;
}

/** Runs synchronous work and then frees every Vector and Matrix that it made. */
export function withScratch<Result>(work: () => Result): Result {
  kernels();
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}
