import { expect, test } from "vitest";
import { textFile } from "../../../tests/lab";
import {
  cauchy,
  curve,
  expectTruth,
  HEADER,
  interleaved,
  perCurve,
  PK1,
  read,
  usual,
} from "../../../tests/layouts";

test.each([
  ["none", [], undefined, PK1],
  ["none, and an index", [], (point, at) => [at + 1, ...interleaved(point)], PK1],
  ["a comment", ["# Xlam,PX,Ylam,PY"], interleaved, PK1],
  [
    "everything spelt out",
    [["Stretch X [-]", "Stretch Y [-]", "Cauchy stress X [kPa]", "Cauchy stress Y [kPa]"]],
    cauchy,
    {},
  ],
  ["y before x", [["stress_y", "stress_x", "stretch_y", "stretch_x"]], (point) => point.toReversed(), PK1],
  [
    "Greek",
    [["λ₁", "λ₂", "σ₁₁ (Pa)", "σ₂₂ (Pa)"]],
    (point) => cauchy(point).map((value, at) => (at < 2 ? value : 1000 * value)),
    { stressMeasure: "cauchy" },
  ],
  ["one known direction", [["lambda_t", "lambda_z", "P_t", "P_z"]], undefined, PK1],
  ["n for a direction", [["lambda_f", "lambda_n", "P_f", "P_n"]], undefined, PK1],
  [
    "doubled letters",
    [["Ecc", "Err", "Scc", "Srr"]],
    ([x, y, px, py]) => [(x * x - 1) / 2, (y * y - 1) / 2, px / x, py / y],
    { ...PK1, stressMeasure: "pk2" },
  ],
  ["squared stretches", [["C11", "C22", "P11", "P22"]], ([x, y, ...load]) => [x * x, y * y, ...load], PK1],
  ["digits for axes", [["l1", "l2", "P1", "P2"]], undefined, PK1],
  [
    "unknown directions in another order",
    [["stretch_ML", "stretch_CC", "stress_CC", "stress_ML"]],
    ([x, y, px, py]) => [x, y, py, px],
    PK1,
  ],
  ["theta and z", [["lambda_theta", "lambda_z", "T_theta", "T_z"]], undefined, PK1],
  ["column numbers", [",0,1,2,3"], (point, at) => [at, ...point], PK1],
  ["none, and a clock", [], (point, at) => [at / 5, ...point], PK1],
  [
    "none, and strains",
    [],
    ([x, y, px, py]) => [x - 1, px, y - 1, py],
    { ...PK1, deformation: "engineering" },
  ],
  ["details right above it", ["Speed,10,mm/min", HEADER], undefined, PK1],
  ["no gaps", [["lambda1", "lambda2", "stress1", "stress2"]], undefined, PK1],
  [
    "a title, details and a row of units",
    [
      "Biaxial stress test",
      "Operator,Kim",
      "Size,10,10",
      "",
      ["Time", "Stretch X", "Stretch Y", "Nominal X", "Nominal Y"],
      ["s", "-", "-", "N/mm²", "N/mm²"],
    ],
    ([x, y, px, py], at) => [at / 5, x, y, px / 1000, py / 1000],
    {},
  ],
  [
    "directions above quantities",
    [
      ["Circumferential", "", "Radial", ""],
      ["Stretch", "1st PK (kPa)", "Stretch", "1st PK (kPa)"],
    ],
    interleaved,
    {},
  ],
  [
    "quantities above directions",
    [
      ["Stretch", "", "Stress (kPa)", ""],
      ["x", "y", "x", "y"],
    ],
    undefined,
    { stressMeasure: "pk1" },
  ],
  [
    "anatomical words",
    [["lam_circ", "lam_long", "sig_long", "sig_circ"]],
    ([x, y, px, py]) => [x, y, py, px],
    PK1,
  ],
  [
    "per cent strain",
    [["Strain X (%)", "Strain Y (%)", "Stress X", "Stress Y"]],
    ([x, y, ...rest]) => [100 * x - 100, 100 * y - 100, ...rest],
    PK1,
  ],
  [
    "engineering strain",
    [["eps_xx", "eps_yy", "sigma_xx", "sigma_yy"]],
    ([x, y, ...rest]) => [x - 1, y - 1, ...rest],
    PK1,
  ],
  [
    "true strain",
    [["True strain x", "True strain y", "True stress x (kPa)", "True stress y (kPa)"]],
    (point) => cauchy(point).map((value, at) => (at < 2 ? Math.log(value) : value)),
    {},
  ],
  [
    "Green strain and shear",
    [["E11", "E12", "E22", "S11", "S12", "S22"]],
    ([x, y, px, py]) => [(x * x - 1) / 2, 0.001 * x, (y * y - 1) / 2, px / x, 0.01 * px, py / y],
    { stressMeasure: "pk2", unit: "kPa" },
  ],
  [
    "a deformation gradient",
    [["F11", "F12", "F21", "F22", "F33", "P11", "P22"]],
    ([x, y, ...rest]) => [x, 0, 0, y, 1 / x / y, ...rest],
    PK1,
  ],
  [
    "two stresses",
    [["lx", "ly", "S11", "S22", "P11", "P22"]],
    ([x, y, px, py]) => [x, y, px / x, py / y, px, py],
    PK1,
  ],
  [
    "standard deviations",
    [["stretch x", "stress x", "stress x SD", "stretch y", "stress y", "SD"]],
    ([x, y, px, py]) => [x, px, 0.1 * px, y, py, 0.1 * py],
    PK1,
  ],
  [
    "a third stretch",
    [["lambda1", "lambda2", "lambda3", "P1", "P2"]],
    ([x, y, ...rest]) => [x, y, 1 / x / y, ...rest],
    PK1,
  ],
  [
    "force and spacing",
    ["Thickness (mm): 0.5", ["Lx (mm)", "Ly (mm)", "Fx (N)", "Fy (N)"]],
    ([x, y, px, py]) => [10 * x, 8 * y, (px * 8 * 0.5) / 1000, (py * 10 * 0.5) / 1000],
    {},
  ],
  [
    "grams and travel",
    [["Disp 1 [µm]", "Disp 2 [µm]", "Load 1 [g]", "Load 2 [g]"]],
    ([x, y, px, py]) => [1e4 * (x - 1), 8e3 * (y - 1), (px * 4) / 9.80665, (py * 5) / 9.80665],
    { thickness: 0.5, size: [10, 8] },
  ],
  [
    "membrane tension",
    [["stretch_c", "stretch_r", "Tension_c (N/m)", "Tension_r (N/m)"]],
    ([x, y, px, py]) => [x, y, px / 2, py / 2],
    { thickness: 0.5 },
  ],
  [
    "markers",
    [["X1", "Y1", "X2", "Y2", "X3", "Y3", "X4", "Y4", "XForce_mN", "YForce_mN"]],
    ([x, y, px, py]) => [
      ...[
        [0, 0],
        [9, 8],
        [1, 7],
        [8, -1],
      ].flatMap(([u, v]) => [3 + x * u, y * v]),
      px * 4,
      py * 5,
    ],
    { thickness: 0.5, size: [10, 8] },
  ],
])("columns are found under a header of %s", async (_, header, row, mapping) => {
  expectTruth(await read(perCurve(usual, header, row), mapping));
});

test.each([
  [["F11", "F22", "F12"], (x, y, angle) => [x, y, y * Math.tan(angle)]],
  [
    ["Green strain 11", "Green strain 22", "E12"],
    (x, y, angle) => [x * x - 1, y * y - 1, x * y * Math.sin(angle)].map((value) => value / 2),
  ],
])("shear is reported from %j", async (names, deformation) => {
  const rows = curve(0, 0).map(([x, y, ...load], at) => [
    ...deformation(x, y, (at / 14) * (Math.PI / 18)),
    ...load,
  ]);
  const { findings } = await read([textFile("a.csv", [[...names, "P11", "P22"], ...rows])], PK1);
  expect(findings).toMatchObject([{ kind: "shear", text: expect.stringContaining("10° of shear") }]);
});
