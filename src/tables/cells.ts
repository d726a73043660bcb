/** Text files give text, and workbooks give numbers too. An empty cell is "" or lies past the row's end. */
export type Cell = string | number;

/**
 * The cells of a table, row after row, in flat arrays: an object for each would take most of the time and
 * memory of reading. Row 0 is the one that a spreadsheet numbers 1.
 */
export interface Cells {
  /** The index of each row's first cell, and at the end the count of cells. */
  rowStarts: Int32Array;
  /** The length of the longest row. */
  width: number;
  /** A sheet's cells, or a text and the offset of each cell in it. A separator follows every cell. */
  source: Cell[] | { text: string; offsets: Int32Array };
  /** Each cell's number, NaN where it has none, or `UNREAD`. */
  numbers: Float64Array;
  /** For each cell, the row since which its column has held the same. */
  since: Int32Array;
}

/** No cell is read as this, so it marks those that nothing has asked for yet. */
export const UNREAD = Infinity;

export const rowCount = ({ rowStarts }: Cells): number => rowStarts.length - 1;
export const rowLength = ({ rowStarts }: Cells, row: number): number => rowStarts[row + 1] - rowStarts[row];

export function cellAt({ rowStarts, source }: Cells, row: number, column: number): Cell | undefined {
  const at = rowStarts[row] + column;
  if (!(at < rowStarts[row + 1])) return undefined;
  if (Array.isArray(source)) return source[at];
  const cell = source.text.slice(source.offsets[at], source.offsets[at + 1] - 1);
  return cell[0] === '"' ? cell.slice(1, cell.lastIndexOf('"')).replaceAll('""', '"') : cell;
}

export function rowAt(cells: Cells, row: number): Cell[] {
  const found: Cell[] = [];
  for (let column = 0, length = rowLength(cells, row); column < length; column++)
    found.push(cellAt(cells, row, column)!);
  return found;
}

export function* eachRow(cells: Cells): Generator<Cell[]> {
  for (let row = 0; row < rowCount(cells); row++) yield rowAt(cells, row);
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** The rows before `end` that hold anything. */
export function filledRows(cells: Cells, end = Infinity): number[] {
  const { rowStarts, numbers } = cells;
  const filled: number[] = [];
  for (let row = 0, count = Math.min(end, rowCount(cells)); row < count; row++) {
    const first = rowStarts[row];
    let at = rowStarts[row + 1] - 1;
    while (at >= first && !(numbers[at] < UNREAD) && isBlank(cellAt(cells, row, at - first))) at--;
    if (at >= first) filled.push(row);
  }
  return filled;
}

export function longestRow({ rowStarts, width }: Cells, rows: number[]): number {
  let longest = 0;
  for (let at = 0, count = rows.length; at < count && longest < width; at++) {
    const row = rows[at];
    const length = rowStarts[row + 1] - rowStarts[row];
    if (length > longest) longest = length;
  }
  return longest;
}

/** Splits ascending rows into runs, through each of which the columns stay the same, and gives where each starts. */
export function runStarts({ rowStarts, since }: Cells, rows: number[], columns: number[]): number[] {
  const starts: number[] = [];
  for (let last = rows.length - 1; last >= 0; last--) {
    const row = rows[last];
    let top = 0;
    for (const column of columns) {
      const at = rowStarts[row] + column;
      top = Math.max(top, at < rowStarts[row + 1] ? since[at] : row);
    }
    for (let low = Math.max(0, last - (row - top)); low < last;) {
      const middle = (low + last) >> 1;
      if (rows[middle] < top) low = middle + 1;
      else last = middle;
    }
    starts.push(last);
  }
  return starts.reverse();
}

/** A column's cells in ascending rows, less most of those that repeat the one before. */
export function changesIn(cells: Cells, rows: number[], column: number): (Cell | undefined)[] {
  return runStarts(cells, rows, [column]).map((at) => cellAt(cells, rows[at], column));
}

export function cellsOfSheet(rows: Cell[][]): Cells {
  const rowStarts = new Int32Array(rows.length + 1);
  const source = rows.flat();
  const since = new Int32Array(source.length);
  rows.forEach((cells, row) => {
    rowStarts[row + 1] = rowStarts[row] + cells.length;
    cells.forEach((cell, column) => {
      const repeats = row > 0 && cell === rows[row - 1][column];
      since[rowStarts[row] + column] = repeats ? since[rowStarts[row - 1] + column] : row;
    });
  });
  const width = rows.reduce((longest, { length }) => Math.max(longest, length), 0);
  return { rowStarts, width, source, since, numbers: new Float64Array(source.length).fill(UNREAD) };
}
