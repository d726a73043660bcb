import { KERNELS } from "../generated/kernels";

/** A byte offset into the kernels' memory. */
export type Address = number;

const PAGE = 65536;
const SPARE_PAGES = 512;

interface Exports {
  memory: WebAssembly.Memory;
  heapStart(): Address;
}

let loaded: Exports | undefined;
let top = 0;
let capacity = 0;

/** The functions of assembly/index.ts, compiled on first use. Each caller declares those that it needs. */
export function kernels<Functions>(): Functions & Exports {
  if (!loaded) {
    const text = atob(KERNELS);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    loaded = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Exports;
    capacity = loaded.memory.buffer.byteLength;
    top = Math.ceil(loaded.heapStart() / 64) * 64;
  }
  return loaded as Functions & Exports;
}

/** Doubles in the kernels' memory, valid until the enclosing `withScratch` returns. */
export class Block {
  readonly address: Address;
  readonly length: number;
  private view?: Float64Array;

  /** A length leaves the contents undefined; values are copied in. */
  constructor(contents: number | ArrayLike<number>) {
    kernels();
    this.length = typeof contents === "number" ? contents : contents.length;
    this.address = top;
    top += Math.ceil(this.length / 8) * 64;
    if (top > capacity) {
      const { memory } = kernels();
      memory.grow(Math.ceil((top - capacity) / PAGE) + SPARE_PAGES);
      capacity = memory.buffer.byteLength;
    }
    if (typeof contents !== "number") this.values.set(contents);
  }

  /** Read this again after making another Block: growing the memory empties older views. */
  get values(): Float64Array {
    if (!this.view?.length) {
      this.view = new Float64Array(kernels().memory.buffer, this.address, this.length);
    }
    return this.view;
  }

  at(index: number): Address {
    return this.address + 8 * index;
  }
}

/** Runs synchronous work and then frees every Block that it made. */
export function withScratch<Result>(work: () => Result): Result {
  kernels();
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

export interface ProductKernel {
  /** C = scale × A × B, added to C when `accumulate`. Row-major; strides count elements. */
  multiply: (
    rows: number,
    columns: number,
    depth: number,
    a: Address,
    strideA: number,
    b: Address,
    strideB: number,
    c: Address,
    strideC: number,
    scale: number,
    accumulate: boolean,
  ) => void;
}

/** The product of two row-major matrices that have `depth` as their inner dimension. */
export function product(a: ArrayLike<number>, b: ArrayLike<number>, depth: number): Float64Array {
  const [rows, columns] = [a.length / depth, b.length / depth];
  return withScratch(() => {
    const [left, right, out] = [new Block(a), new Block(b), new Block(rows * columns)];
    const { multiply } = kernels<ProductKernel>();
    multiply(
      rows,
      columns,
      depth,
      left.address,
      depth,
      right.address,
      columns,
      out.address,
      columns,
      1,
      false,
    );
    return out.values.slice();
  });
}
