import { InputError } from "../../common/errors";
import { formatList } from "../../common/format";
import { cellAt } from "../../tables/cells";
import { columnLetter, type Grid, nameKey, placeOf, quoted } from "../../tables/grid";
import type { ColumnName, CurveColumns, Layout, Mapping, Role } from "../mapping";
import { type Column, columnsOf, headerOf, numbersOf } from "./columns";
import { type LoneAxis, loneAxisOf } from "./loneAxis";
import type { Block } from "./pairing";
import { proposeBlocks } from "./propose";
import type { Section } from "./sections";

/** How one section is to be read: what its layout says, and proposals for the rest. */
export interface Plan {
  section: Section;
  columns: Column[];
  layout: Layout;
  blocks: (Block & Pick<CurveColumns, "rows" | "specimen" | "protocol" | "group">)[];
  roles: Partial<Record<Role, Column>>;
  tidy: boolean;
  /** For the blocks that have the same column for both loads. */
  loneAxis?: LoneAxis;
  notes: string[];
  /** Why there are no blocks. */
  problem?: string;
}

/** Without a regular expression, whose time could grow with the number of stars. */
function matchesEnd(pattern: string, path: string): boolean {
  const pieces = `/${pattern.toLowerCase().normalize("NFC")}`.split("*");
  const text = `/${path.toLowerCase().normalize("NFC")}`;
  const last = pieces.pop()!;
  let at = 0;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.endsWith(last) && text.length - last.length >= at;
}

export function layoutsFor(
  { path, sheet }: Pick<Grid, "path" | "sheet">,
  { layouts = [] }: Mapping,
): Layout[] {
  return layouts.filter(
    ({ tables }) =>
      tables === undefined ||
      matchesEnd(tables, path) ||
      (sheet !== undefined && matchesEnd(tables, `${path}/${sheet}`)),
  );
}

const TIDY_LABELS = ["specimen", "protocol", "stretch_x", "stretch_y"];
const TIDY_LOADS = [
  ["pk1_x_kPa", "pk1_y_kPa"],
  ["tension_x_N_per_m", "tension_y_N_per_m"],
];

function named(columns: Column[], name: string): Column[] {
  return columns.filter((column) => column.cells.some((cell) => nameKey(cell) === nameKey(name)));
}

/** The block of a tidy file. One that is tidy but for a column of numbers is refused here, by name. */
function tidyBlock(section: Section, columns: Column[]): Block | undefined {
  for (const loads of TIDY_LOADS) {
    const names = [...TIDY_LABELS, ...loads];
    const found = names.map((name) => named(columns, name));
    const missing = names.filter((_, at) => found[at].length === 0);
    const place = placeOf(section.grid, section.header.at(-1));
    if (missing.length === 1 && !["specimen", "protocol"].includes(missing[0]))
      throw new InputError(
        `${place}: the column ${missing[0]} is missing or empty. A tidy file needs ${formatList(names)}.`,
      );
    if (missing.length > 0) continue;
    const twice = names.find((_, at) => found[at].length > 1);
    if (twice) throw new InputError(`${place}: there is more than one column ${twice}. Remove all but one.`);
    const [x, y, loadX, loadY] = found.slice(2).flat();
    return { deformation: [x, y], load: [loadX, loadY], heading: "" };
  }
  return undefined;
}

function findColumn(columns: Column[], name: ColumnName): Column | undefined {
  if (typeof name === "number") return columns.find(({ index }) => index === name - 1);
  const exact = columns.filter((column) => column.name === name);
  const byLetter = columns.filter(({ index }) => columnLetter(index) === name);
  const found = [
    exact,
    byLetter,
    columns.filter((column) => nameKey(column.name) === nameKey(name)),
    named(columns, name),
  ].find(({ length }) => length > 0);
  return found?.length === 1 ? found[0] : undefined;
}

function rolesOf(columns: Column[], layout: Layout, blocks: Block[]): Plan["roles"] {
  const loads = new Set(
    blocks.flatMap(({ load, deformation }) => [...load, ...deformation]).map(({ index }) => index),
  );
  const roles: Plan["roles"] = {};
  for (const column of columns) {
    const { role, numeric, counts, index, fractional } = column;
    // "Sample" over 1, 2, 3, … numbers the points, and "Ratio" over decimals is a measurement.
    const isReading = numeric && /specimen|protocol|group|subject/.test(role ?? "") && (counts || fractional);
    if (role && !isReading && (role.startsWith("size") || !loads.has(index))) roles[role] ??= column;
  }
  for (const [role, name] of Object.entries(layout.columns ?? {}))
    roles[role as Role] = name === null ? undefined : findColumn(columns, name);
  return roles;
}

const OTHER_TESTS = /(?<![a-z])uni(?:ax|(?![a-z]))|compress|relax|creep/i;

/** Blocks that the header does not tell apart take the letter of their load's column. */
function withHeadings(blocks: Plan["blocks"]): Plan["blocks"] {
  const unnamed = blocks.filter(({ specimen, protocol }) => specimen === undefined && protocol === undefined);
  const areApart = new Set(unnamed.map(({ heading }) => heading).filter(Boolean)).size === unnamed.length;
  if (areApart || new Set(unnamed.map(({ load }) => load[0].index)).size < 2) return blocks;
  return blocks.map((block) => ({
    ...block,
    heading: `${block.heading} ${columnLetter(block.load[0].index)}`.trim(),
  }));
}

function givenBlock(
  section: Section,
  columns: Column[],
  curve: CurveColumns,
  hasNeighbours: boolean,
): Plan["blocks"][number] {
  const [first, last] = curve.rows ?? [1, Infinity];
  const own = { ...section, rows: section.rows.filter((row) => row + 1 >= first && row < last) };
  const [deformation, load] = [curve.deformation, curve.load].map((names) =>
    names
      .map((name) => findColumn(columns, name)!)
      .map((column) => ({ ...column, ...numbersOf(own, column.index) })),
  );
  return { ...curve, deformation, load, heading: hasNeighbours ? load[0].label || deformation[0].label : "" };
}

/** One row for each specimen or curve holds results, such as the peaks, and not points. */
function isSummary({ section: { grid, rows }, roles }: Plan): boolean {
  const labels = [roles.specimen, roles.subject, roles.protocol, roles.group].flatMap((role) => role ?? []);
  const seen = new Set<string>();
  const isNew = (name: string): boolean => seen.size < seen.add(name).size;
  return (
    labels.length > 0 &&
    rows.every((row) => isNew(labels.map(({ index }) => cellAt(grid, row, index)).join("\n")))
  );
}

export function planOf(section: Section, layouts: Layout[], mapping: Mapping): Plan {
  const columns = columnsOf(section);
  const header = headerOf(columns);
  const matching = layouts.find((layout) => layout.header === undefined || layout.header === header) ?? {};
  // A layout for every table is for the lab's own, not for a tidy file beside them.
  const isAimed = matching.tables !== undefined || matching.header !== undefined;
  const tidy = matching.skip || (isAimed && matching.curves) ? undefined : tidyBlock(section, columns);
  const layout = tidy && !isAimed ? {} : matching;
  const loneAxis = loneAxisOf(section, columns);
  const plan = (blocks: Plan["blocks"], notes: string[] = [], problem?: string): Plan => ({
    section,
    columns,
    layout,
    blocks,
    roles: rolesOf(columns, layout, blocks),
    tidy: tidy !== undefined,
    loneAxis,
    notes,
    problem,
  });
  if (layout.skip) return plan([]);
  if (tidy) return plan([tidy]);

  const wanted = [
    ...(layout.curves ?? []).flatMap(({ deformation, load }) => [...deformation, ...load]),
    ...Object.values(layout.columns ?? {}),
  ];
  const lost = wanted.find((name) => name !== null && !findColumn(columns, name));
  if (lost)
    return plan([], [], `the mapping names the column ${quoted(lost)}, which this table lacks or has twice`);
  if (layout.curves)
    return plan(
      withHeadings(
        layout.curves.map((curve) => givenBlock(section, columns, curve, layout.curves!.length > 1)),
      ),
    );
  const taken = new Set(
    Object.entries(layout.columns ?? {}).map(
      ([role, name]) => name !== null && !role.startsWith("size") && findColumn(columns, name),
    ),
  );
  const { blocks, notes, problem, guessedAxes } = proposeBlocks(
    columns.filter((column) => !taken.has(column)),
    { ...mapping, ...layout },
    loneAxis !== undefined,
  );
  const { sheet, path } = section.grid;
  if (guessedAxes && OTHER_TESTS.test(`${path.split("/").at(-1)} ${sheet ?? ""} ${section.title}`))
    return plan([], [], "its name suggests another kind of test, and its header names no axes");
  const proposed = plan(withHeadings(blocks), notes, problem);
  return blocks.length > 0 && isSummary(proposed)
    ? plan([], [], "each row has a name of its own, as in a summary")
    : proposed;
}
