import { expect, test } from "vitest";
import { textFile, workbook } from "../../../tests/lab";
import {
  curve,
  each,
  expectTruth,
  oneAxis,
  perCurve,
  perSpecimen,
  PK1,
  PROTOCOLS,
  read,
  sideBySide,
  SPECIMENS,
  usual,
} from "../../../tests/layouts";

test.each([
  [
    "each axis has a file",
    each((s, p) =>
      ["y", "x"].map((name, at) =>
        textFile(`d/S${s + 1}_${PROTOCOLS[p]}_${name}.csv`, oneAxis(s, p, 1 - at)),
      ),
    ).flat(),
  ],
  [
    "each axis has a sheet, with specimens side by side",
    [0, 1, 2].map((p) =>
      workbook(
        `d/${PROTOCOLS[p]}.xlsx`,
        ["Circ", "Long"].map((name, axis) => [
          name,
          sideBySide(SPECIMENS.map((s) => [[`Pig ${s + 1}`, ""], ...oneAxis(s, p, axis)])),
        ]),
      ),
    ),
  ],
  [
    "each axis has a title, over stacked protocols",
    perSpecimen((s) =>
      ["Fibre", "Cross-fibre"].flatMap((name, axis) => [
        [name],
        ["stretch", "stress"],
        ...[0, 1, 2].flatMap((p) => oneAxis(s, p, axis).slice(1)),
      ]),
    ),
  ],
  [
    "a column names each row's axis",
    [
      textFile("long.csv", [
        ["Sample", "Protocol", "Direction", "stretch", "stress"],
        ...each((s, p) =>
          [0, 1].flatMap((axis) =>
            oneAxis(s, p, axis)
              .slice(1)
              .map((point) => [`S${s}`, PROTOCOLS[p], "xy"[axis], ...point]),
          ),
        ).flat(),
      ]),
    ],
  ],
])("curves are joined, once they are said to be biaxial, when %s", async (_, files) => {
  const open = await read(files, PK1);
  expect([open.cohort, open.questions]).toMatchObject([undefined, [{ question: "axes" }]]);
  expectTruth(await read(files, { ...PK1, axes: "biaxial" }));
});

test("uniaxial tests are refused on their own, and passed over beside a tidy file", async () => {
  const files = ["x", "y"].map((name, axis) => textFile(`a_${name}.csv`, oneAxis(0, 0, axis)));
  const mapping = { ...PK1, axes: "uniaxial" };
  expect(await read(files, mapping)).toMatchObject({
    problem: expect.stringMatching(/a_x.csv.* needs biaxial/),
    answered: expect.arrayContaining(["axes"]),
  });
  const header = "specimen,protocol,stretch_x,stretch_y,pk1_x_kPa,pk1_y_kPa";
  const tidy = textFile("b.csv", [header, ...curve(1, 0).map((point) => ["S", "equi", ...point])]);
  expectTruth(await read([...files, tidy], mapping), [1], [0]);
});

test.each([
  [
    "protocols are called x and y, and axes by initials",
    perCurve((s, p) => `d/S${s + 1}_${["equi", "y", "x"][p]}.csv`, [["lam_c", "lam_l", "P_c", "P_l"]]),
  ],
  ["tests of one axis lie beside them", [...perCurve(usual), textFile("d/S9_x.csv", oneAxis(0, 0, 0))]],
])("curves are found when %s", async (_, files) => {
  expectTruth(await read(files, PK1));
});

test("an axis with no partner, or with other points than its partner, is refused", async () => {
  const x = textFile("a_x.csv", oneAxis(0, 0, 0));
  expect((await read([x], PK1)).problem).toMatch(/a_x.csv, row 2 holds the x axis/);
  expect((await read([x, textFile("a_y.csv", oneAxis(0, 0, 1).slice(0, -1))], PK1)).problem).toMatch(
    /have 15 and 14 points/,
  );
});
