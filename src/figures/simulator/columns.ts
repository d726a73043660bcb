import { formatNumber, formatPercent } from "../../common/format";
import type { Interval } from "../../emulation/types/emulators";
import type { Spread } from "../../emulation/types/waves";
import type { TableColumn } from "../table";
import { formatSpread } from "./inputs";

export function percent<Row>(header: string, value: (row: Row) => number): TableColumn<Row> {
  return { header, value, render: (row) => (Number.isNaN(value(row)) ? "–" : formatPercent(value(row))) };
}

export function fixed<Row>(header: string, value: (row: Row) => number, decimals: number): TableColumn<Row> {
  return { header, value, render: (row) => value(row).toFixed(decimals) };
}

export function precise<Row>(header: string, value: (row: Row) => number): TableColumn<Row> {
  return { header, value, render: (row) => formatNumber(value(row), 4) };
}

/** One column to read, whose CSV holds the low end, and a further one for the high end. A choice shows each value's share. */
export function spread<Row extends Pick<Spread, "choices">>(
  header: string,
  ends: (row: Row) => Interval,
): TableColumn<Row>[] {
  const render = (row: Row): string => formatSpread(row, ends(row));
  return [
    { header, value: (row) => (row.choices ? render(row) : ends(row)[0]), render },
    {
      header: `${header}, high end`,
      value: (row) => (row.choices ? undefined : ends(row)[1]),
      csvOnly: true,
    },
  ];
}

/** Columns that say nothing of a switch or named levels are left empty for those. */
export function ordered<Row extends Pick<Spread, "choices">>(column: TableColumn<Row>): TableColumn<Row> {
  const { value, render } = column;
  return {
    ...column,
    value: (row) => (row.choices ? undefined : value(row)),
    render: render && ((row) => (row.choices ? "–" : render(row))),
  };
}
