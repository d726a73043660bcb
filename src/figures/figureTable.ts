import type { PlotData } from "plotly.js";
import type { CsvCell } from "../tables/csv";
import { type Axis, type Figure, type Panel, panelsOf } from "./figure";

const HEADER = ["panel", "series", "label", "x_axis", "x", "y_axis", "y", "z", "x_error", "y_error"];

/** The figure's numbers, a row for each point, without the columns that it does not use. */
export function figureTable(figure: Figure): CsvCell[][] {
  if (figure.table) return figure.table;
  const rows = panelsOf(figure.unthinned?.() ?? figure).flatMap((panel) =>
    panel.traces.flatMap((trace) => traceRows(panel, trace as Partial<PlotData>)),
  );
  const used = HEADER.map((_, column) => rows.some((row) => row[column] !== undefined));
  return [HEADER, ...rows].map((row) => row.filter((_, column) => used[column]));
}

function traceRows(panel: Panel, trace: Partial<PlotData>): CsvCell[][] {
  const [x, y] = [trace.x, trace.y] as (ArrayLike<CsvCell> | undefined)[];
  const row = (i: number, xValue: CsvCell, yValue: CsvCell, z?: CsvCell): CsvCell[] => [
    panel.title,
    trace.name,
    Array.isArray(trace.text) ? trace.text[i] : trace.text,
    panel.x.title,
    labelled(panel.x, xValue),
    panel.y.title,
    labelled(panel.y, yValue),
    z,
    ...[trace.error_x, trace.error_y].map((bar) =>
      bar?.type === "data" ? (bar.array[i] as CsvCell) : undefined,
    ),
  ];
  if (trace.z)
    return (trace.z as ArrayLike<CsvCell>[]).flatMap((cells, j) =>
      Array.from(cells, (z, i) => row(-1, x?.[i] ?? i, y?.[j] ?? j, z)),
    );
  return Array.from(x ?? y ?? [], (_, i) => i)
    .filter((i) => !Number.isNaN(x?.[i]))
    .map((i) => row(i, x?.[i], y?.[i]));
}

function labelled({ categories }: Axis, value: CsvCell): CsvCell {
  return categories && typeof value === "number" ? categories[Math.round(value)] : value;
}
