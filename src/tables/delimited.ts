import { InputError } from "../common/errors";
import { type Cell, eachRow } from "./cells";
import type { Grid, SourceFile } from "./grid";
import { commaRoleOf, parseNumber } from "./numbers";
import { splitText } from "./splitText";

const SPACES = " ";
/** A tie goes to the earlier one: commas also occur inside numbers, and spaces inside names. */
const DELIMITERS = ["\t", ";", ",", "|", SPACES];
const SAMPLE_LINES = 120;
/** ASCII's unit separator, which stands in for the spaces that part cells. */
const GAP = "\u001F";

const isNumber = (cell: Cell): boolean =>
  !Number.isNaN(parseNumber(cell, "thousands")) || !Number.isNaN(parseNumber(cell, "decimal"));

/** In a header, wide gaps part the names where there are any, and a bracketed unit stays with its name. */
function splitAtSpaces(line: string): string[] {
  const text = line.replace(/^\s*[#%]/, "").trim();
  const cells = text.split(/\s+/);
  let wanted = cells.length / 2;
  if (/^\s*[^#%\s]/.test(line) && cells.some((cell) => isNumber(cell) && --wanted <= 0)) return cells;
  if (/^[([]/.test(text)) return cells;
  const wide = text.split(/\s{2,}|\t/);
  return wide.length > 1 && wide.some((name) => /^\S+ [^([]/.test(name)) ? wide : text.split(/\s+(?![\s([])/);
}

/** Between spaces, a quote is only text. */
function withGaps(line: string): string {
  const cells = splitAtSpaces(line);
  return (line.includes('"') ? cells.map((cell) => `"${cell.replaceAll('"', '""')}"`) : cells).join(GAP);
}

/** The text as `splitText` takes it, and its delimiter then. */
function prepared(text: string, delimiter: string): [text: string, delimiter: string] {
  const lines = delimiter === SPACES ? text.split("\n").map(withGaps).join("\n") : text;
  return [lines.endsWith("\n") ? lines : `${lines}\n`, delimiter === SPACES ? GAP : delimiter];
}

/** The one that frees most numbers. The most frequent one would be misled by titles and decimal commas. */
function chooseDelimiter(text: string): string {
  const sample = text.split("\n", SAMPLE_LINES).join("\n");
  const present = DELIMITERS.filter((delimiter) => sample.includes(delimiter));
  if (present.length === 1 && present[0] !== SPACES) return present[0];
  const scores = DELIMITERS.map((delimiter) => {
    if (!present.includes(delimiter)) return 0;
    const rows = [...eachRow(splitText(...prepared(sample, delimiter)).cells)].filter(
      (row) => row.length > 1,
    );
    const counts = rows.map((row) => row.filter(isNumber).length);
    const numbers = counts.filter((count, at) => delimiter !== SPACES || count * 2 >= rows[at].length);
    const total = numbers.reduce((sum, count) => sum + count, 0);
    return delimiter === SPACES ? total : total + rows.length / (SAMPLE_LINES + 1);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

export function readDelimited({ path, bytes }: SourceFile): Grid {
  // Excel's "Unicode text" is UTF-16 with this mark.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes).replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  const start = text.slice(0, 4096);
  // All but these are control characters, or bytes that are not text.
  if ((start.match(/[^\t-\r -~\u00A0-\uFFFC\uFFFE\uFFFF]/g)?.length ?? 0) > 0.15 * start.length)
    throw new InputError(
      `${path} is not a table: it holds binary data. Save it as CSV (UTF-8) or as an Excel workbook.`,
    );
  const delimiter = chooseDelimiter(text);
  const csv = prepared(text, delimiter);
  const { cells, unclosed } = splitText(...csv);
  if (unclosed !== undefined)
    throw new InputError(
      `${path}, row ${unclosed + 1}: a quotation mark is never closed. Close or remove it.`,
    );
  // Semicolons are what spreadsheets use where the comma marks decimals.
  const commaInNumbers = delimiter === ";" && /\d,\d/.test(text);
  const comma = commaRoleOf(eachRow(cells), commaInNumbers ? "decimal" : "unknown");
  return { path, comma, ...(comma === "decimal" ? splitText(...csv, ",").cells : cells) };
}
