/** Text files give text, and workbooks give numbers too. An empty cell is "" or lies past the row's end. */
export type Cell = string | number;

/**
 * The cells of a table, row after row, in flat arrays, with every number parsed once.
 * Row 0 is the one that a spreadsheet numbers 1.
 */
export interface Cells {
  /** The index of each row's first cell, and at the end the count of cells. */
  rowStarts: Int32Array;
  /** The length of the longest row. */
  width: number;
  contents: Cell[];
  /** Each cell's number, or NaN. */
  numbers: Float64Array;
  /** For each cell, the row since which its column has held the same. */
  since: Int32Array;
  /** Each text that is no number, once. */
  words: Set<string>;
}

export const rowCount = ({ rowStarts }: Cells): number => rowStarts.length - 1;
export const rowLength = ({ rowStarts }: Cells, row: number): number => rowStarts[row + 1] - rowStarts[row];

export function cellAt({ rowStarts, contents }: Cells, row: number, column: number): Cell | undefined {
  const at = rowStarts[row] + column;
  return at < rowStarts[row + 1] ? contents[at] : undefined;
}

export function rowAt({ rowStarts, contents }: Cells, row: number): Cell[] {
  return contents.slice(rowStarts[row] ?? contents.length, rowStarts[row + 1]);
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
    while (at >= first && Number.isNaN(numbers[at]) && isBlank(cellAt(cells, row, at - first))) at--;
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

/** A cell that repeats the one above is neither parsed nor kept again. */
export function cellsOf(rows: Cell[][], numberOf: (cell: Cell) => number): Cells {
  const rowStarts = new Int32Array(rows.length + 1);
  let width = 0;
  for (let row = 0; row < rows.length; row++) {
    rowStarts[row + 1] = rowStarts[row] + rows[row].length;
    width = Math.max(width, rows[row].length);
  }
  const count = rowStarts[rows.length];
  const contents: Cell[] = [];
  contents.length = count;
  const [numbers, since] = [new Float64Array(count), new Int32Array(count)];
  const words = new Set<string>();
  function addRow(cells: Cell[], row: number): void {
    const first = rowStarts[row];
    let above = row > 0 ? rowStarts[row - 1] : 0;
    for (let column = 0; column < cells.length; column++, above++) {
      const cell = cells[column];
      const repeats = above < first && cell === contents[above];
      const number = repeats ? numbers[above] : numberOf(cell);
      contents[first + column] = repeats ? contents[above] : cell;
      numbers[first + column] = number;
      since[first + column] = repeats ? since[above] : row;
      if (!repeats && Number.isNaN(number) && typeof cell === "string") words.add(cell);
    }
  }
  rows.forEach(addRow);
  return { rowStarts, width, contents, numbers, since, words };
}
