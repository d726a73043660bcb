import { type Cells, UNREAD } from "./cells";

/** So many digits, and the power of ten under them, are exact as doubles: their quotient is rounded correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const FIRST_CELLS = 4096;
const MOST_GROWTH = 64;

/** Where the quoted cell that starts at `start` ends, or −1. A quote that neither is doubled nor ends it is text. */
function endOfQuoted(text: string, start: number, delimiter: string): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let end = at + 1;
    while (text[end] !== delimiter && text[end] !== "\n" && text[end].trim() === "") end++;
    if (text[end] === delimiter || text[end] === "\n") return end;
    if (text[at + 1] === '"') at++;
  }
  return -1;
}

function resized<List extends Int32Array | Float64Array>(list: List, length: number): List {
  const longer = new (list.constructor as new (length: number) => List)(length);
  longer.set(list);
  return longer;
}

/**
 * Splits CSV, in which "\n" ends every line, in one pass that makes no strings. On the way it reads the short
 * decimals, which most cells are, and sees which cells repeat the one above. `unclosed` is the row of a quote
 * that is never closed, where the cells stop.
 */
export function splitText(
  text: string,
  delimiter: string,
  decimalMark = ".",
): { cells: Cells; unclosed?: number } {
  const [separator, mark] = [delimiter.charCodeAt(0), decimalMark.charCodeAt(0)];
  let offsets = new Int32Array(FIRST_CELLS);
  let since = new Int32Array(FIRST_CELLS);
  let numbers = new Float64Array(FIRST_CELLS);

  /** Gives the count of cells after the row, 0 if there is no room for it, or −1 for an unclosed quote. */
  function readRow(row: number, first: number, above: number): number {
    let at = offsets[first];
    for (let cell = first; cell + 1 < offsets.length; above++) {
      const start = at;
      const shift = offsets[above] - start;
      let repeats = above < first;
      // Starting from a double spares the engine finding out that it is one.
      let whole = -0;
      let digits = 0;
      let point = -1;
      let code = text.charCodeAt(at);
      const sign = code === 45 ? 1 : 0;
      if (code === 34) {
        at = endOfQuoted(text, start, delimiter);
        if (at < 0) return -1;
        repeats &&= text.startsWith(text.slice(start, at), start + shift);
        code = text.charCodeAt(at);
      }
      for (; code !== separator && code !== 10; code = text.charCodeAt(++at)) {
        if (repeats) repeats = code === text.charCodeAt(at + shift);
        if (code > 47 && code < 58) {
          whole = whole * 10 + (code - 48);
          digits++;
        } else if (code === mark) point = at;
      }
      const decimals = point < 0 ? 0 : at - point - 1;
      const isShort = digits > 0 && digits <= EXACT_DIGITS;
      numbers[cell] =
        isShort && at - start === sign + digits + (decimals > 0 ? 1 : 0)
          ? ((1 - 2 * sign) * whole) / POWERS_OF_TEN[decimals]
          : UNREAD;
      offsets[++cell] = ++at;
      since[cell - 1] = repeats && offsets[above + 1] === at + shift ? since[above] : row;
      if (code === 10) return cell;
    }
    return 0;
  }

  const rowStarts = [0];
  let width = 0;
  let unclosed: number | undefined;
  for (let row = 0, above = 0, first = 0; offsets[first] < text.length && unclosed === undefined;) {
    const next = readRow(row, first, above);
    if (next < 0) unclosed = row;
    else if (next > 0) {
      row = rowStarts.push(next) - 1;
      if (next - first > width) width = next - first;
      above = first;
      first = next;
    } else {
      // Room for the rest if it is like what came before, and a quarter more.
      const length = Math.ceil(
        offsets.length * Math.min(MOST_GROWTH, (1.25 * text.length) / offsets.at(-1)!),
      );
      [offsets, since, numbers] = [
        resized(offsets, length),
        resized(since, length),
        resized(numbers, length),
      ];
    }
  }
  return {
    cells: { rowStarts: new Int32Array(rowStarts), width, source: { text, offsets }, numbers, since },
    unclosed,
  };
}
