// IndexedDB copies a value in one go, which holds up the page for half a second on a large import. A blob is
// only referred to, and can be put together in short steps.
import { sum } from "../../numerics/vectors";
import { nextTask } from "../components/waiting";

/** A value with its arrays of bytes and doubles emptied, and their contents end to end. */
interface Packed {
  version: 1;
  emptied: unknown;
  byteLengths: number[];
  blob: Blob;
}

type Packable = Uint8Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

/** Less is quick to copy, and stays in its value. */
const LEAST_BYTES = 8_000_000;
const BYTES_IN_A_STEP = 2_000_000;

function replaceArrays(value: unknown, replace: (array: Packable) => Packable): unknown {
  if (value instanceof Uint8Array || value instanceof Float64Array) return replace(value as Packable);
  if (Array.isArray(value)) return value.map((item) => replaceArrays(item, replace));
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype)
    return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaceArrays(item, replace)]));
}

async function blobOf(arrays: Packable[]): Promise<Blob> {
  const blobs: Blob[] = [];
  let parts: BlobPart[] = [];
  let room = BYTES_IN_A_STEP;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    for (let done = 0; done < byteLength;) {
      const part = new Uint8Array(buffer, byteOffset + done, Math.min(room, byteLength - done));
      parts.push(part);
      done += part.length;
      room -= part.length;
      if (room > 0) continue;
      blobs.push(new Blob(parts));
      [parts, room] = [[], BYTES_IN_A_STEP];
      await nextTask();
    }
  }
  return new Blob([...blobs, ...parts]);
}

/** A small value comes back as it is. */
export async function pack(value: unknown): Promise<unknown> {
  const arrays: Packable[] = [];
  const [noBytes, noDoubles] = [new Uint8Array(), new Float64Array()];
  const emptied = replaceArrays(value, (array) => {
    arrays.push(array);
    return array instanceof Uint8Array ? noBytes : noDoubles;
  });
  const byteLengths = arrays.map(({ byteLength }) => byteLength);
  if (sum(byteLengths) < LEAST_BYTES) return value;
  return { version: 1, emptied, byteLengths, blob: await blobOf(arrays) } satisfies Packed;
}

/** No other stored value holds a blob. */
const isPacked = (stored: unknown): stored is Packed =>
  (stored as Partial<Packed> | undefined)?.blob instanceof Blob;

export async function unpack(stored: unknown): Promise<unknown> {
  if (!isPacked(stored)) return stored;
  const contents = await stored.blob.arrayBuffer();
  let [index, offset] = [0, 0];
  return replaceArrays(stored.emptied, (empty) => {
    // A copy, because sending a view to a worker would send all the contents.
    const own = contents.slice(offset, (offset += stored.byteLengths[index++]));
    return empty instanceof Uint8Array ? new Uint8Array(own) : new Float64Array(own);
  });
}
